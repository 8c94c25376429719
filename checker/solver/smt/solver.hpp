#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "checker/solver/smt/formula.hpp"
#include "core/result/errors.hpp"

namespace jmm::checker {

/// The values of a formula's watched literals. If all inputs are watched, it gives any literal's.
class Assignment {
 public:
  static constexpr std::int8_t kUnknown = -1;

  Assignment(const Formula& formula, std::vector<std::int8_t> values)
      : formula_(&formula), values_(std::move(values)) {}

  bool operator()(Lit lit) const {
    const bool known = lit.node() < values_.size() && values_[lit.node()] != kUnknown;
    return (known ? values_[lit.node()] != 0 : evaluate(lit.node())) != lit.negated();
  }
  /// `lit` or its negation, whichever is true.
  [[nodiscard]] Lit asTrue(Lit lit) const { return (*this)(lit) ? lit : ~lit; }
  /// Keeps the inputs alone. The solver's gates hold only in the directions that its clauses need.
  [[nodiscard]] Assignment ofInputs() const;
  void set(std::uint32_t node, std::int8_t value) { values_[node] = value; }
  /// Drops what it has worked out for the gates that were added later.
  void forgetFrom(std::size_t node) { values_.resize(node); }

 private:
  bool evaluate(std::uint32_t node) const;

  const Formula* formula_;
  mutable std::vector<std::int8_t> values_;
};

/// Looks at one solution. To go on, it returns true and fills `exclude` with watched literals that are
/// true now and must not all be true again. It may still be shown such a solution again.
using SolutionVisitor = std::function<bool(const Assignment& solution, Lits& exclude)>;

/// Visits solutions in which all `assumed` literals hold until none is left or the visitor has had
/// enough. If the solver gives up for any reason, this throws
/// LimitReached, so a return always means that the search was complete. With `partSize`, even an easy formula
/// goes to Z3, and the search is split once it has found that many solutions.
void enumerate(const Formula& formula, const Lits& assumed, const Lits& watched, const SolutionVisitor& visit,
               const Deadline& deadline, std::optional<std::size_t> partSize = std::nullopt);

bool isSatisfiable(const Formula& formula, const Lits& assumed, const Deadline& deadline);

/// One solution, for every literal.
std::optional<Assignment> solve(const Formula& formula, const Lits& assumed, const Deadline& deadline);

}  // namespace jmm::checker
