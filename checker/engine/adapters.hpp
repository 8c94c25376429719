#pragma once

// Each engine on its own, behind the same Request.

#include "checker/engine/engine.hpp"

namespace jmm::engine {

TestResult solve(const Test& test, const Settings& settings, const Request& request);

/// `budget` is the seconds' worth of steps after which the search is given up.
Checked explore(const subject::CompiledTest& test, const Settings& settings, const Request& request,
                std::optional<double> budget = std::nullopt);

}  // namespace jmm::engine
