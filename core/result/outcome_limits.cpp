#include "core/result/outcome_limits.hpp"

namespace jmm {

double secondsToReport(std::size_t bytes) {
  constexpr double kSecondsPerByte = 1e-7;
  return kSecondsPerByte * static_cast<double>(bytes);
}

void checkRoomForOutcome(std::size_t count, std::size_t bytes, std::size_t printed,
                         const Deadline& deadline) {
  if (count >= kMaxOutcomes)
    throw LimitReached("the test passes the limit of 1,000,000 outcomes; observe less");
  if (printed > kMaxPrintedBytes)
    throw LimitReached("what the outcomes print passes the limit of 64 MiB; print less");
  deadline.earlierBy(secondsToReport(bytes)).check();
}

}  // namespace jmm
