#pragma once

// Most formulas have few dead ends for their solutions: a litmus test leaves a dozen choices, and where every
// execution has values of its own, nearly each choice leads to one. Trying the inputs in turn then costs far
// less than making Z3's context, and leaves no clause behind for each solution. It learns nothing, so it
// gives up once dead ends prevail.

#include "checker/solver/smt/solver.hpp"

namespace jmm::checker {

/// `enumerate`. Returns false if it has given up, and then some solutions may have been visited.
bool enumerateByBacktracking(const Formula& formula, const Lits& assumed, const SolutionVisitor& visit,
                             const Deadline& deadline);

}  // namespace jmm::checker
