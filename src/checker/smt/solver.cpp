#include "checker/smt/solver.hpp"

#include <algorithm>
#include <set>

#include "checker/smt/z3_search.hpp"

namespace jmm::checker {
namespace {

/// Where the analysis has left no constraint, every assignment of the watched inputs is a solution.
bool enumerateUnconstrained(const Formula& formula, const Lits& assumed, const Lits& watched,
                            const SolutionVisitor& visit, const Deadline& deadline) {
  constexpr std::size_t kMostInputs = 20;
  if (!formula.clauses().empty() || !formula.graphs().empty() || !assumed.empty()) return false;
  std::set<std::uint32_t> inputs;
  std::set<std::uint32_t> gates;
  for (const Lit lit : watched) {
    if (!lit.isConstant()) (formula.operandsOf(lit.node()).empty() ? inputs : gates).insert(lit.node());
  }
  // Watched gates may only combine watched inputs.
  for (std::vector<std::uint32_t> pending(gates.begin(), gates.end()); !pending.empty();) {
    const auto operands = formula.operandsOf(pending.back());
    pending.pop_back();
    for (const Lit operand : operands) {
      if (inputs.contains(operand.node())) continue;
      if (formula.operandsOf(operand.node()).empty()) return false;
      if (gates.insert(operand.node()).second) pending.push_back(operand.node());
    }
  }
  if (inputs.size() > kMostInputs) return false;

  Assignment solution(formula, std::vector<std::int8_t>(formula.size(), Assignment::kUnknown));
  solution.set(0, 1);
  Lits ignored;
  for (std::uint32_t count = 0; count >> inputs.size() == 0; ++count) {
    if (count % 1024 == 0) deadline.check();
    std::size_t bit = inputs.size();
    for (const std::uint32_t node : inputs) solution.set(node, static_cast<std::int8_t>(count >> --bit & 1U));
    for (const std::uint32_t node : gates) solution.set(node, Assignment::kUnknown);
    ignored.clear();
    if (!visit(solution, ignored)) break;
  }
  return true;
}

}  // namespace

/// Without recursion, since a divider is thousands of gates deep.
bool Assignment::evaluate(std::uint32_t node) const {
  if (node >= values_.size()) values_.resize(node + 1, kUnknown);
  const auto isNotTrue = [&](Lit lit) { return values_[lit.node()] != (lit.negated() ? 0 : 1); };
  for (std::vector<std::uint32_t> pending{node}; !pending.empty();) {
    const auto operands = formula_->operandsOf(pending.back());
    ensure(!operands.empty(), "an input is read that was not watched");
    const auto decisive = std::ranges::find_if(operands, isNotTrue);
    if (decisive != operands.end() && values_[decisive->node()] == kUnknown) {
      pending.push_back(decisive->node());
    } else {
      values_[pending.back()] = decisive == operands.end() ? 1 : 0;
      pending.pop_back();
    }
  }
  return values_[node] != 0;
}

Assignment Assignment::ofInputs() const {
  Assignment inputs = *this;
  for (std::uint32_t node = 1; node < values_.size(); ++node) {
    if (!formula_->operandsOf(node).empty()) inputs.set(node, kUnknown);
  }
  return inputs;
}

void enumerate(const Formula& formula, const Lits& assumed, const Lits& watched, const SolutionVisitor& visit,
               const Deadline& deadline) {
  if (!enumerateUnconstrained(formula, assumed, watched, visit, deadline))
    searchWithZ3(formula, assumed, watched, visit, deadline);
}

bool isSatisfiable(const Formula& formula, const Lits& assumed, const Deadline& deadline) {
  bool found = false;
  enumerate(
      formula, assumed, {}, [&](const Assignment&, Lits&) { return !(found = true); }, deadline);
  return found;
}

std::optional<Assignment> solve(const Formula& formula, const Lits& assumed, const Deadline& deadline) {
  std::optional<Assignment> found;
  const auto keep = [&](const Assignment& solution, Lits&) {
    found = solution.ofInputs();
    return false;
  };
  enumerate(formula, assumed, formula.inputs(), keep, deadline);
  return found;
}

}  // namespace jmm::checker
