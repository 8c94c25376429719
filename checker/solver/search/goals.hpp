#pragma once

#include <functional>
#include <vector>

#include "checker/solver/smt/solver.hpp"

namespace jmm::checker {

/// Something that some execution may show.
struct Goal {
  Lits ways;
  std::function<void()> record;
};

/// Records each goal that a solution of the formula reaches, all in one search. Throws LimitReached.
void reachGoals(Formula& formula, const std::vector<Goal>& goals, const Deadline& deadline);

}  // namespace jmm::checker
