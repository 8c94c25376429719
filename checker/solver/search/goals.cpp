#include "checker/solver/search/goals.hpp"

namespace jmm::checker {

void reachGoals(Formula& formula, const std::vector<Goal>& goals, const Deadline& deadline) {
  std::vector<std::pair<Lit, const Goal*>> open;
  open.reserve(goals.size());
  Lits watched;
  for (const Goal& goal : goals) open.emplace_back(watched.emplace_back(formula.any(goal.ways)), &goal);
  const Lit any = formula.any(watched);
  if (any == kNever) return;
  // Each solution must reach a goal that none has reached before.
  const auto record = [&](const Assignment& solution, Lits& exclude) {
    std::erase_if(open, [&](const auto& entry) {
      if (solution(entry.first)) entry.second->record();
      return solution(entry.first);
    });
    for (const auto& entry : open) exclude.push_back(~entry.first);
    return !open.empty();
  };
  enumerate(formula, {any}, watched, record, deadline);
}

}  // namespace jmm::checker
