#include "checker/explorer/cycles.hpp"

#include <deque>
#include <span>
#include <unordered_map>

namespace jmm::explorer {

/// One complete component. Its edges lead between places in `states`.
class Cycles::Component {
 public:
  Component(std::span<const State> states, std::span<const Edge> edges)
      : states_(states), edges_(edges.begin(), edges.end()), scratch_(states.size(), kNone) {
    for (Edge& edge : edges_) {
      for (StateId* end : {&edge.from, &edge.to}) {
        *end = static_cast<StateId>(std::ranges::lower_bound(states, *end, {}, &State::id) - states.begin());
      }
    }
    std::ranges::stable_sort(edges_, {}, &Edge::from);
  }

  // Emerson and Lei's refinement: drop the states in which a thread that never moves could, and split what is
  // left.
  void findFair(bool idleOnly, std::vector<FairCycle>& found) {
    Edges usable;
    for (const Edge& edge : edges_) {
      if (edge.isFair && !(idleOnly && edge.works)) usable.push_back(&edge);
    }
    for (std::vector<Edges> parts = split(usable); !parts.empty();) {
      Edges part = std::move(parts.back());
      parts.pop_back();
      ThreadSet movers;
      for (const Edge* edge : part) movers.set(edge->choice.move.thread);
      const auto starves = [&](const Edge* edge) { return (states_[edge->from].enabled & ~movers).any(); };
      if (std::erase_if(part, starves) == 0) {
        const bool isKnown = !idleOnly && std::ranges::none_of(part, &Edge::works);
        if (!isKnown) found.push_back(describe(part, movers));
        continue;
      }
      for (Edges& smaller : split(part)) parts.push_back(std::move(smaller));
    }
  }

 private:
  using Edges = std::vector<const Edge*>;  ///< Sorted by source.
  static constexpr std::uint32_t kNone = ~0U;

  static std::span<const Edge* const> leaving(const Edges& edges, StateId state) {
    return {std::ranges::lower_bound(edges, state, {}, &Edge::from),
            std::ranges::upper_bound(edges, state, {}, &Edge::from)};
  }

  /// The edges of each strongly connected part that has any.
  std::vector<Edges> split(const Edges& edges) {
    // A state's scratch is its place on the stack while it is there, and then the number of its part above
    // all those.
    const auto firstPart = static_cast<std::uint32_t>(states_.size());
    std::uint32_t parts = 0;
    std::vector<StateId> stack;
    std::vector<std::uint32_t> roots;
    std::vector<std::pair<StateId, std::span<const Edge* const>>> path;
    const auto visit = [&](StateId state) {
      roots.push_back(scratch_[state] = static_cast<std::uint32_t>(stack.size()));
      stack.push_back(state);
      path.emplace_back(state, leaving(edges, state));
    };
    for (const Edge* start : edges) {
      if (scratch_[start->from] == kNone) visit(start->from);
      while (!path.empty()) {
        auto& [state, rest] = path.back();
        if (!rest.empty()) {
          const StateId next = rest.front()->to;
          rest = rest.subspan(1);
          if (scratch_[next] == kNone) visit(next);
          while (scratch_[next] < roots.back()) roots.pop_back();
          continue;
        }
        if (scratch_[state] == roots.back()) {
          for (; stack.size() > roots.back(); stack.pop_back()) scratch_[stack.back()] = firstPart + parts;
          roots.pop_back();
          ++parts;
        }
        path.pop_back();
      }
    }
    std::vector<Edges> result(parts);
    for (const Edge* edge : edges) {
      if (scratch_[edge->from] == scratch_[edge->to])
        result[scratch_[edge->from] - firstPart].push_back(edge);
    }
    for (const Edge* edge : edges) scratch_[edge->from] = scratch_[edge->to] = kNone;
    std::erase_if(result, [](const Edges& part) { return part.empty(); });
    return result;
  }

  /// Adds a shortest path from `at` that ends with an edge which `isGoal` accepts, and moves `at` there.
  template <class IsGoal>
  static void walkTo(const Edges& edges, StateId& at, IsGoal isGoal, std::vector<Choice>& choices) {
    std::unordered_map<StateId, const Edge*> reachedBy{{at, nullptr}};
    for (std::deque<StateId> open{at}; !open.empty(); open.pop_front()) {
      for (const Edge* edge : leaving(edges, open.front())) {
        if (!isGoal(*edge)) {
          if (reachedBy.emplace(edge->to, edge).second) open.push_back(edge->to);
          continue;
        }
        const auto first = std::ssize(choices);
        for (const Edge* back = edge; back != nullptr; back = reachedBy[back->from])
          choices.push_back(back->choice);
        std::reverse(choices.begin() + first, choices.end());
        at = edge->to;
        return;
      }
    }
  }

  FairCycle describe(const Edges& part, const ThreadSet& movers) const {
    FairCycle cycle{{}, false, false, movers, movers};
    for (const Edge* edge : part) {
      if (cycle.states.empty() || cycle.states.back() != states_[edge->from].hash) {
        cycle.states.push_back(states_[edge->from].hash);
      }
      cycle.hasLongTimer |= states_[edge->from].hasLongTimer;
      cycle.readsClock |= edge->readsClock;
      if (edge->works) cycle.idlers.reset(edge->choice.move.thread);
    }
    Edges all;
    for (const Edge& edge : edges_) all.push_back(&edge);
    const StateId start = part[0]->from;
    const auto returns = [&](const Edge& edge) { return edge.to == start; };
    StateId at = 0;
    if (at != start) walkTo(all, at, returns, cycle.stem);
    for (std::size_t thread = 0; thread < movers.size(); ++thread) {
      const auto moves = [&](const Edge& edge) { return edge.choice.move.thread == thread; };
      if (movers[thread]) walkTo(part, at, moves, cycle.loop);
    }
    if (at != start) walkTo(part, at, returns, cycle.loop);
    return cycle;
  }

  std::span<const State> states_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> scratch_;
};

void Cycles::enter(StateId id, Hash hash, const ThreadSet& enabled, bool hasLongTimer) {
  open_.push_back({id, hasLongTimer, edges_.size(), hash, enabled});
  isOpen_.resize(id + 1);
  isOpen_[id] = true;
  roots_.push_back(id);
}

bool Cycles::follow(const Edge& edge) {
  if (edge.to >= isOpen_.size() || !isOpen_[edge.to]) return false;
  edges_.push_back(edge);
  while (roots_.back() > edge.to) roots_.pop_back();
  return true;
}

const std::vector<std::pair<StateId, Hash>>& Cycles::componentOf(StateId id) {
  component_.clear();
  for (auto state = open_.rbegin(); roots_.back() == id && state != open_.rend() && state->id >= id;
       ++state) {
    component_.emplace_back(state->id, state->hash);
  }
  return component_;
}

std::vector<FairCycle> Cycles::leave(StateId id) {
  std::vector<FairCycle> found;
  if (roots_.back() != id) return found;
  roots_.pop_back();
  const auto first = std::ranges::lower_bound(open_, id, {}, &State::id);
  if (first->edgesBefore < edges_.size()) {
    // Most components are a spin that some other thread could end at any time.
    ThreadSet starved = first->enabled;
    const auto edges = std::span(edges_).subspan(first->edgesBefore);
    for (auto state = first; state != open_.end(); ++state) starved &= state->enabled;
    for (const Edge& edge : edges) starved.reset(edge.choice.move.thread);
    if (starved.none()) {
      Component component({first, open_.end()}, edges);
      component.findFair(true, found);
      component.findFair(false, found);
    }
    edges_.resize(first->edgesBefore);
  }
  for (auto state = first; state != open_.end(); ++state) isOpen_[state->id] = false;
  open_.erase(first, open_.end());
  return found;
}

}  // namespace jmm::explorer
