#pragma once

// Output in format 1 has no legend, and its fingerprint is that of the harness's C++. To read it, the harness
// is made again as release 0.2.0 made it.

#include "runner/native/harness.hpp"

namespace jmm::runner {

/// `bounds.unroll` is that of the output's header.
NativeHarness firstFormatHarness(const Test& test, Target target, const Bounds& bounds);
std::string firstFormatFingerprint(const NativeHarness& harness);

}  // namespace jmm::runner
