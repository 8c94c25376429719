#pragma once

// herd's conditions only compare places with constants, whereas an epilogue is code. So the epilogue is
// run with the final state unknown, and asks "does this place hold that value?" whenever it cannot go on.
// The tree of those questions is the condition.

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "frontend/litmus/writer/program_values.hpp"

namespace jmm::litmus {

/// Part of the final state: a register of a thread, or a cell.
using Place = std::variant<Register, CellId>;

struct Formula {
  /// An empty And is true and an empty Or false.
  enum class Kind : std::uint8_t { And, Or, Equals };

  Kind kind = Kind::And;
  std::vector<Formula> parts;
  Place place;
  Value value = 0;
  bool negated = false;  ///< Only for Equals.

  bool operator==(const Formula&) const = default;
};

Formula equals(Place place, Value value, bool negated = false);
Formula both(Formula a, Formula b);
Formula either(Formula a, Formula b);
void collectPlaces(const Formula& formula, std::set<Place>& places);
std::string printFormula(const Formula& formula, const std::function<std::string(Place)>& nameOf);

class Epilogue {
 public:
  /// `computed` lists the registers that the threads set; any other starts as 0.
  Epilogue(const Program& program, const ProgramValues& values, std::set<Register> computed,
           const Deadline& deadline);

  /// The final states after which the epilogue ends normally with every one of `conditions` true.
  [[nodiscard]] Formula formulaOf(const std::vector<Register>& conditions) const;
  /// The places whose values flow into a register.
  [[nodiscard]] std::set<Place> sourcesOf(Register result) const;

 private:
  const Program& program_;
  const ProgramValues& values_;
  std::set<Register> computed_;
  const Deadline& deadline_;
};

}  // namespace jmm::litmus
