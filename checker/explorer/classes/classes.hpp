#pragma once

// Is this class thread-safe? Its scenarios are searched smallest first, and every result is held against what
// the same class does when the same calls are made one at a time.

#include "checker/explorer/explorer.hpp"

namespace jmm::explorer {

/// For a Subject of Kind::Class. Throws as `explore` does, and what a Machine does if it cannot start.
Result exploreClass(const subject::CompiledTest& test, const Options& options);

}  // namespace jmm::explorer
