#pragma once

// The values that a read may return under jmm, in a legal execution or in one that justifies it.
//
// Where a value can be computed from itself, each commitment may take it further, and a solver is slow to
// learn how far. But what a thread does in a justifying execution depends only on the values that it has
// committed to read: it reads each of them once, and otherwise sees writes that happen before it. So the sets
// of commitments are visited once each. A set grows by a value that another thread writes under it or under
// one before it.
//
// Nothing checks that a committed write is kept, so the result may hold too much, never too little.

#include <optional>
#include <vector>

#include "checker/solver/analysis/analysis.hpp"

namespace jmm::checker {

/// By read. The analysis must be of justifying executions. Gives nothing if there are too many sets.
std::optional<std::vector<ValueSet>> exploreCommitments(const Analysis& analysis);

}  // namespace jmm::checker
