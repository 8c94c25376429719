#pragma once

// Threads with the same code, of which no outcome tells one from another, can trade places in any
// execution. So it is enough to search those in which their first writes are in thread order.

#include <vector>

#include "checker/events/event_graph.hpp"

namespace jmm::checker {

/// The coherence edges that the search may leave out.
std::vector<Link> orderTwins(const Program& program, const EventGraph& graph);

}  // namespace jmm::checker
