#pragma once

// Values as functions of what the reads return. Equal terms have equal ids, and a term's operands
// have smaller ids than the term. Conditions are terms whose value is 0 or 1.

#include <optional>
#include <unordered_map>
#include <vector>

#include "checker/solver/matrix.hpp"
#include "core/program/instruction.hpp"

namespace jmm::checker {

enum class TermId : std::uint32_t {};

constexpr TermId kFalse{0};
constexpr TermId kTrue{1};

struct Term {
  enum class Kind : std::uint8_t {
    Constant,   ///< `number` itself.
    Operation,  ///< `a op b` at `type`.
    Select,     ///< `a ? b : c`.
    Choice,     ///< A free condition.
    Read,       ///< The value that event `number` reads.
    Silent,     ///< Whether write `number` leaves its cell as it found it.
    Final,      ///< The last value of cell `number`.
    FinalHalf,  ///< That of any write to it that no other follows: the other half of a torn value.
    Finished,   ///< Whether thread `number` finishes.
  };

  Kind kind = Kind::Constant;
  Op op = Op::Copy;
  Type type = Type::Long;
  TermId a{};
  TermId b{};
  TermId c{};
  Value number = 0;

  bool operator==(const Term&) const = default;
};

/// A term of the form `read + amount`, at Int or Long.
struct Increment {
  EventId read;
  Type type;
  Value amount;
};

class Terms {
 public:
  Terms();

  const Term& operator[](TermId id) const { return terms_[index(id)]; }
  [[nodiscard]] std::size_t size() const { return terms_.size(); }
  [[nodiscard]] std::optional<Value> constantOf(TermId id) const;
  [[nodiscard]] std::optional<Increment> incrementOf(TermId id) const;
  [[nodiscard]] bool isCondition(TermId id) const { return conditions_[index(id)]; }
  /// By term: the reads that its value is computed from, not counting those that only select.
  [[nodiscard]] std::vector<BitSet> readsInEach() const;

  TermId constant(Value value);
  TermId leaf(Term::Kind kind, Value number);
  TermId choice();
  TermId operation(Op op, Type type, TermId a, TermId b = kFalse);
  TermId select(TermId condition, TermId ifTrue, TermId ifFalse);

  TermId nonZero(TermId value);
  TermId equal(TermId a, TermId b);
  TermId negation(TermId condition);
  TermId both(TermId a, TermId b);
  TermId either(TermId a, TermId b);
  TermId implies(TermId a, TermId b) { return either(negation(a), b); }

 private:
  struct Hash {
    std::size_t operator()(const Term& term) const;
  };

  TermId intern(const Term& term, bool condition);
  [[nodiscard]] bool isNegation(TermId a, TermId b) const;
  std::optional<TermId> simplified(Op op, TermId a, TermId b);

  std::vector<Term> terms_;
  std::vector<bool> conditions_;
  std::unordered_map<Term, TermId, Hash> ids_;
};

}  // namespace jmm::checker
