#pragma once

// How the search for repairs reaches the solver.

#include "checker/solver/checker.hpp"
#include "repair/repair.hpp"

namespace jmm::cli {

/// `test` was read with `load`, and the solver needed the bound `unroll` for it under `options`. `test`
/// must outlive the result.
repair::Examiner examineWithSolver(const Test& test, const LoadOptions& load,
                                   const checker::CheckOptions& options, int unroll,
                                   const std::function<checker::ModelPtr(const std::string&)>& modelNamed);

}  // namespace jmm::cli
