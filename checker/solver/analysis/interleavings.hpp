#pragma once

// What can happen at all, under a model that only interleaves.
//
// Threads that take turns through a lock have very many executions but few states, and a solver is slow
// to learn that. So the states are visited once each, to find the rf and co edges, the values and the
// branches that occur in any execution. The solver then searches only among those.
//
// Every execution of the event graph is a prefix of a run that is visited, up to the order of accesses that
// do not conflict. Fairness is left to the solver, so the result may hold too much, never too little.

#include <map>
#include <optional>

#include "checker/solver/events/event_graph.hpp"
#include "core/program/value_set.hpp"
#include "core/result/errors.hpp"

namespace jmm::checker {

struct Interleavings {
  Matrix rf;
  Matrix co;                     ///< Also holds pairs that are not writes to one cell.
  std::vector<ValueSet> values;  ///< By read.
  /// What each cell may hold when an execution ends normally.
  std::map<CellId, ValueSet> finalValues;
  BitSet directions;

  /// For a branch of a thread. The epilogue is not explored.
  [[nodiscard]] bool goes(std::uint32_t branch, bool taken) const {
    return directions.has(2 * branch + (taken ? 1 : 0));
  }
};

/// Gives nothing if that would cost more than a small part of the search that it is to shorten.
std::optional<Interleavings> exploreInterleavings(const Program& program, const EventGraph& graph,
                                                  const Deadline& deadline);

}  // namespace jmm::checker
