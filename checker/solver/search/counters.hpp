#pragma once

// A counter is a cell to which every write adds a constant. If the solver shows that each of those
// writes directly follows the one that it read from, as under a lock, then no addition is lost and the
// value at any point is the sum of those before it, in whatever order they ran. Without this, the solver
// proves the same for each order in turn.

#include "checker/solver/encoding/execution_encoding.hpp"

namespace jmm::checker {

/// Gives the final value and the other reads of each such counter their sums. The formula must already hold
/// the model.
void sumCounters(ExecutionEncoding& execution);

}  // namespace jmm::checker
