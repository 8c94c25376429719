#pragma once

#include "checker/solver/search/model_search.hpp"

namespace jmm::checker {

/// Adds the lost updates and the unreached assertions to a result that has its verdicts. `searches` is by
/// model. It changes no verdict, and gives up with a note after about `seconds`.
void review(const std::vector<ModelSearch>& searches, const CheckOptions& options, double seconds,
            TestResult& result);

}  // namespace jmm::checker
