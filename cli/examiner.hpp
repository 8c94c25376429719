#pragma once

// How the search for repairs reaches the engines.

#include "checker/engine/engine.hpp"
#include "repair/repair.hpp"

namespace jmm::cli {

/// `result` is what `request` gave for `test`. The test must outlive the examiner.
repair::Examiner examinerFor(const engine::Case& test, const TestResult& result,
                             const engine::Settings& settings, const engine::Request& request);

/// For a test in Java source. It ends by the request's deadline.
Advice findRepairs(const engine::Case& test, TestResult result, const engine::Settings& settings,
                   const engine::Request& request);

}  // namespace jmm::cli
