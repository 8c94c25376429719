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
/// The same with counters, under the right locks, the wrong ones and none.
std::string generateCounting(std::uint32_t seed);
/// The same with polls and branches whose paths meet again. Both engines take them.
std::string generateMeeting(std::uint32_t seed);
/// Three loops with thousands of states, and with outcomes and races that few paths come to.
std::string generateContention(std::uint32_t seed);
/// The same with racy publication, wide values, access modes and fences. Both engines take them.
std::string generatePublishing(std::uint32_t seed);
/// Two to four threads, each of which hears from the one before it and then tells the next, by some kind of
/// access. Both engines take them.
std::string generateRing(std::uint32_t seed);
/// Three or four threads that may pass a plain value on through atomics, in any mix of modes. Both engines
/// take them.
std::string generateMixedModes(std::uint32_t seed);

}  // namespace jmm::explorer::testing
