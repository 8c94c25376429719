#pragma once

#include <cstdint>
#include <string>

namespace jmm::explorer::testing {

/// Two or three `thread` blocks that lock, wait, interrupt, time out, spin and initialise classes. Both
/// engines take them. The text depends on the seed alone.
std::string generateWaiting(std::uint32_t seed);
/// The same with conditions and LockSupport, for the explorer alone.
std::string generateParking(std::uint32_t seed);
/// The same with java.util.concurrent, further threads, long time-outs and exits, for the explorer alone.
std::string generateLibraryUse(std::uint32_t seed);
/// The same with racy publication, wide values, access modes and fences. Both engines take them.
std::string generatePublishing(std::uint32_t seed);

}  // namespace jmm::explorer::testing
