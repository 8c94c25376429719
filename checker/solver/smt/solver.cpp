#include "checker/solver/smt/solver.hpp"

#include <algorithm>

#include "checker/solver/smt/backtracking.hpp"
#include "checker/solver/smt/z3_search.hpp"

namespace jmm::checker {
namespace {

/// The solutions in which `assumed` holds, and those of them that have been visited.
struct Part {
  Lits assumed;
  std::vector<Lits> excluded;
  std::vector<std::vector<bool>> watchedValues;
};

/// The place of a watched literal that tells the visited solutions apart, and halves them best.
std::optional<std::size_t> chooseSplit(const Formula& formula, const Part& part, const Lits& watched) {
  std::vector<std::size_t> mentions(formula.size());
  for (const Lits& exclusion : part.excluded) {
    for (const Lit lit : exclusion) ++mentions[lit.node()];
  }
  std::optional<std::size_t> best;
  std::size_t bestShare = part.excluded.size() / 8;
  for (std::size_t i = 0; i < watched.size(); ++i) {
    if (mentions[watched[i].node()] <= bestShare) continue;
    const auto holds = static_cast<std::size_t>(
        std::ranges::count_if(part.watchedValues, [&](const auto& values) -> bool { return values[i]; }));
    const std::size_t share = std::min({holds, part.excluded.size() - holds, mentions[watched[i].node()]});
    if (share <= bestShare) continue;
    best = i;
    bestShare = share;
  }
  return best;
}

/// Each visited solution leaves a clause that slows the search for the next. So a search that has found
/// many is split in two, and each half takes only its own clauses along.
void enumerateInParts(const Formula& formula, const Lits& assumed, const Lits& watched,
                      const SolutionVisitor& visit, const Deadline& deadline, std::size_t partSize) {
  bool goOn = true;
  for (std::vector<Part> pending{{assumed}}; goOn && !pending.empty();) {
    Part part = std::move(pending.back());
    pending.pop_back();
    std::size_t enough = std::max(partSize, part.excluded.size() + partSize / 2);
    std::optional<std::size_t> split;
    const auto record = [&](const Assignment& solution, Lits& exclude) {
      goOn = visit(solution, exclude);
      if (!goOn) return false;
      part.excluded.push_back(exclude);
      std::vector<bool>& values = part.watchedValues.emplace_back(watched.size());
      for (std::size_t i = 0; i < watched.size(); ++i) values[i] = solution(watched[i]);
      if (part.excluded.size() < enough) return true;
      enough *= 2;
      split = chooseSplit(formula, part, watched);
      return !split;
    };
    searchWithZ3(formula, part.assumed, part.excluded, watched, record, deadline);
    if (!split) continue;
    for (const bool holds : {true, false}) {
      Part& half = pending.emplace_back(Part{part.assumed});
      half.assumed.push_back(holds ? watched[*split] : ~watched[*split]);
      for (std::size_t i = 0; i < part.excluded.size(); ++i) {
        if (part.watchedValues[i][*split] != holds) continue;
        half.excluded.push_back(std::move(part.excluded[i]));
        half.watchedValues.push_back(part.watchedValues[i]);
      }
    }
  }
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
               const Deadline& deadline, std::optional<std::size_t> partSize) {
  // Each part loads the formula again and learns afresh, which only a small one repays soon.
  const std::size_t usualSize = 6000 + formula.size();
  deadline.check();
  if (!partSize && enumerateByBacktracking(formula, assumed, visit, deadline)) return;
  enumerateInParts(formula, assumed, watched, visit, deadline, partSize.value_or(usualSize));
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
