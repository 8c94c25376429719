#pragma once

// The one rule that makes a verdict. An engine lists outcomes and gaps, and never sets a verdict itself.

#include <string_view>

#include "core/result/result.hpp"
#include "core/result/run.hpp"

namespace jmm {

/// The first gap of every model of a test whose loops were shrunk.
constexpr std::string_view kShrunkGap = "long loops were shrunk, so this is another program; see --shrink";

/// Sets `model.verdict`: violated if an outcome violates, or with `racesViolate` if `test` has a race;
/// otherwise incomplete if there is a gap; otherwise holds. A shrunk program is another program, so it
/// gets a gap and its violations do not count. `model` need not be one of `test.models`. It may be
/// called again after more is found.
void decide(ModelResult& model, const TestResult& test, bool racesViolate);

/// Whether a JVM, which runs the user's whole program, saw it go wrong beyond doubt. That is a violation
/// whatever the search found. Ask before the run is judged.
bool sawViolation(const Run& run);

}  // namespace jmm
