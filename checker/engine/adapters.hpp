#pragma once

// Each engine on its own, behind the same Request.

#include "checker/engine/engine.hpp"

namespace jmm::engine {

/// Sees each program before the solver does, and may throw.
using Inspect = std::function<void(const Program&, const Bounds&)>;

/// Throws NotSupported where the solver's answer would break the rules that both engines keep.
TestResult solve(const Test& test, const Settings& settings, const Request& request,
                 const Inspect& inspect = {});

/// `budget` is the seconds' worth of steps after which the search is given up.
Checked explore(const subject::CompiledTest& test, const Settings& settings, const Request& request,
                std::optional<double> budget = std::nullopt);

}  // namespace jmm::engine
