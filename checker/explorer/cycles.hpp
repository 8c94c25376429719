#pragma once

// The strongly connected components of the states, found along the depth-first search (Gabow's path-based
// method), and the fair cycles in them. A cycle is fair if every thread that can move anywhere on it does so,
// and no step of it relies on what cannot go on for ever.

#include <bitset>
#include <optional>
#include <vector>

#include "checker/explorer/walk.hpp"

namespace jmm::explorer {

using StateId = std::uint32_t;
using ThreadSet = std::bitset<vm::kMaxProgramThreads + 2>;

struct Edge {
  StateId from = 0;
  StateId to = 0;
  Choice choice;
  bool isFair = true;
  bool works = false;
  bool readsClock = false;
};

/// Some states, and the edges among them, that an execution can go round for ever.
struct FairCycle {
  std::vector<Hash> states;
  bool hasLongTimer = false;
  bool readsClock = false;
  ThreadSet movers;
  ThreadSet idlers;          ///< The movers that change nothing and print nothing.
  std::vector<Choice> stem;  ///< From the component's first state to the cycle.
  std::vector<Choice> loop;  ///< Once round, with a step of each mover.
};

class Cycles {
 public:
  /// The search has come to a new state, whose id is higher than all before.
  void enter(StateId id, Hash hash, const ThreadSet& enabled, bool hasLongTimer);
  /// The search has taken this edge and come back, or found its target known. Returns whether it is on a
  /// cycle.
  bool follow(const Edge& edge);
  /// The states of the component that leaving this one will complete, if any. The next call reuses the list.
  const std::vector<std::pair<StateId, Hash>>& componentOf(StateId id);
  /// The search has finished the state. If that completes a component, returns fair cycles in it: idle ones
  /// first.
  std::vector<FairCycle> leave(StateId id);

  [[nodiscard]] std::size_t bytes() const {
    return open_.size() * sizeof(State) + edges_.size() * sizeof(Edge);
  }

 private:
  struct State {
    StateId id;
    bool hasLongTimer;
    std::size_t edgesBefore;
    Hash hash;
    ThreadSet enabled;
  };

  class Component;

  std::vector<State> open_;   ///< Those whose component is not complete, by id.
  std::vector<bool> isOpen_;  ///< By id.
  std::vector<StateId> roots_;
  std::vector<std::pair<StateId, Hash>> component_;
  std::vector<Edge> edges_;  ///< Among the open states.
};

}  // namespace jmm::explorer
