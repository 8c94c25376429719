#pragma once

#include "runner/runner.hpp"

namespace jmm::runner {

/// Sorts like a model's outcomes, and adds up the counts of equal labels.
void sortAndMerge(std::vector<Count>& histogram);

}  // namespace jmm::runner
