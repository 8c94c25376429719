#pragma once

#include "checker/smt/solver.hpp"

namespace jmm::checker {

/// `enumerate`, within one search of Z3.
void searchWithZ3(const Formula& formula, const Lits& assumed, const Lits& watched,
                  const SolutionVisitor& visit, const Deadline& deadline);

}  // namespace jmm::checker
