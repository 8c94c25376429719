#pragma once

// herd's final state: the places that a test observes, and the conditions on them.

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "frontend/litmus/pointers.hpp"
#include "frontend/litmus/processor.hpp"

namespace jmm::litmus {

/// As herd7 prints it in its log.
std::string printProposition(const Proposition& proposition, Architecture architecture);
std::string printCondition(const Syntax& syntax);

class FinalState {
 public:
  /// Reads the observed registers at the end of each thread, and names the observed variables.
  FinalState(const Syntax& syntax, std::vector<Processor>& processors, Variables& variables);

  /// Such a value needs more work to print if it may have its top bit set.
  [[nodiscard]] bool showsUnsignedLong() const;

  /// Adds the epilogue, the columns and the conditions. The program's cells must be there.
  void finish(Program& program, const Pointers& pointers);

 private:
  /// Sorts as herd7's states do: registers, whole variables, elements.
  struct Key {
    int group = 0;
    std::size_t thread = 0;
    std::size_t number = 0;  ///< Of a register.
    std::string name;
    Value element = 0;

    bool operator<(const Key& other) const {
      return std::tie(group, thread, number, name, element) <
             std::tie(other.group, other.thread, other.number, other.name, other.element);
    }
  };

  struct Place {
    std::string label;
    DataType type;
    bool shown = false;
    bool wholeArray = false;
    std::size_t variable = 0;
    std::vector<CellId> cells;  ///< None for a register.
    /// Each is a Long for a type of 8 bytes or an unsigned one of 4, and otherwise an Int.
    std::vector<Operand> values;
  };

  Key keyOf(const Term& term);
  Place& observe(const Term& term, bool shown);
  void observe(const Proposition& proposition, bool shown);
  Operand evaluate(const Proposition& proposition, Emitter& out);
  Operand compare(const Proposition& equality, Emitter& out);
  Piece print(Operand value, DataType type, const Possible& possible, const Pointers& pointers, Emitter& out,
              Program& program) const;

  const Syntax& syntax_;
  std::vector<Processor>& processors_;
  Variables& variables_;
  std::map<Key, Place> places_;
};

}  // namespace jmm::litmus
