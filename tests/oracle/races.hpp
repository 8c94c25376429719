#pragma once

#include <compare>

#include "machine.hpp"

namespace oracle {

struct Race {
  int cell;
  int firstLine;
  int secondLine;  ///< Not before the first.

  auto operator<=>(const Race&) const = default;
};

/// The documents leave open how much happens-before storeStoreFence and loadLoadFence create. It lies
/// between none and that of releaseFence and acquireFence.
enum class HalfFences : std::uint8_t { Ignored, ReleaseAndAcquire };

/// The data races on any path through a graph without store buffers. Throws TooLarge.
std::set<Race> findRaces(const StateGraph& graph, HalfFences halfFences);

}  // namespace oracle
