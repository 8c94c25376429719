#pragma once

#include "checker/solver/search/model_search.hpp"

namespace jmm::checker {

/// Adds the witnesses and refutations that `options` asks for. `searches` is by model.
/// What a limit or the time-out prevents is left out, and changes no verdict.
void explain(const std::vector<ModelSearch>& searches, const CheckOptions& options, TestResult& result);

}  // namespace jmm::checker
