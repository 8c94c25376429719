#pragma once

#include "runner/runner.hpp"

namespace jmm::runner {

/// An outcome of one scenario, as a row of the whole test's table.
Outcome inScenario(Outcome outcome, const Test& test, std::size_t scenario);

/// Sorts like a model's outcomes, and adds up the counts of equal labels.
void sortAndMerge(std::vector<Count>& histogram);

}  // namespace jmm::runner
