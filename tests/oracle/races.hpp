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

/// The documents leave two things open. storeStoreFence and loadLoadFence create between no happens-before
/// and that of releaseFence and acquireFence. A volatile write may or may not synchronize with a later
/// volatile read that sees a weaker write.
enum class Reading : std::uint8_t { Weakest, Strongest };

/// The data races on any path through a graph without store buffers. Throws TooLarge.
std::set<Race> findRaces(const StateGraph& graph, Reading reading);

}  // namespace oracle
