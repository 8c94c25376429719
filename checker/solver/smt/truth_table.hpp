#pragma once

// A litmus test leaves a formula with a dozen choices or so. Working out its whole truth table, 64 rows to a
// machine word, takes less time than handing it to Z3, and far less than making Z3's context.

#include "checker/solver/smt/solver.hpp"

namespace jmm::checker {

/// `enumerate`, if the formula is small enough. Otherwise it visits nothing and returns false.
bool enumerateByTable(const Formula& formula, const Lits& assumed, const SolutionVisitor& visit);

}  // namespace jmm::checker
