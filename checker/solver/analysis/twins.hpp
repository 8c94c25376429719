#pragma once

// Threads with the same code, of which no outcome tells one from another, can trade places in any
// execution. So it is enough to search those in which their first writes are in thread order.

#include <vector>

#include "checker/solver/events/event_graph.hpp"

namespace jmm::checker {

/// For each set of such threads, the places of their first writes, in thread order.
using Twins = std::vector<std::vector<Site>>;

Twins findTwins(const Program& program, const EventGraph& graph);

/// The coherence edges that the search may leave out, in this or a later unfolding of that program.
std::vector<Link> orderTwins(const Twins& twins, const EventGraph& graph);

}  // namespace jmm::checker
