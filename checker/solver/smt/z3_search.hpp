#pragma once

#include "checker/solver/smt/solver.hpp"

namespace jmm::checker {

/// `enumerate`, within one search of Z3. It first reads `excluded`, which holds what the visitor has
/// excluded in earlier searches.
void searchWithZ3(const Formula& formula, const Lits& assumed, const std::vector<Lits>& excluded,
                  const Lits& watched, const SolutionVisitor& visit, const Deadline& deadline);

}  // namespace jmm::checker
