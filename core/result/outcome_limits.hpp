#pragma once

// What a search may find before its report would be too large, or too late for the time-out.

#include "core/result/errors.hpp"

namespace jmm {

/// With outcomes of that many bytes under each of four models.
double secondsToReport(std::size_t bytes);

/// Call it before another outcome joins `count` others. `bytes` is the size of them all, and `printed` the
/// part of it that is output. Throws LimitReached.
void checkRoomForOutcome(std::size_t count, std::size_t bytes, std::size_t printed, const Deadline& deadline);

}  // namespace jmm
