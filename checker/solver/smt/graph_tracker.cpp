#include "checker/solver/smt/graph_tracker.hpp"

#include <algorithm>

namespace jmm::checker {
namespace {

constexpr EventId kNowhere = ~EventId{0};

}  // namespace

Lit GraphTracker::Pairs::reasonFor(EventId from, EventId to) const {
  const auto found = std::ranges::find(reasons[from], to, &std::pair<EventId, Lit>::first);
  return found != reasons[from].end() ? found->second : kAlways;
}

GraphTracker::GraphTracker(const Formula& formula) : elements_(2 * std::size_t{formula.size()}) {
  using Kind = Element::Kind;
  for (const Graph& graph : formula.graphs()) {
    const auto number = static_cast<std::uint32_t>(states_.size());
    const std::uint32_t size = graph.fixed.size();
    State& state = states_.emplace_back(State{&graph,
                                              std::vector<Word>((size + kWordBits - 1) / kWordBits),
                                              {graph.fixed},
                                              graph.fixed.inverse(),
                                              {Matrix(size)}});
    state.edges.reasons.resize(size);
    state.denied.reasons.resize(size);
    parent_.resize(std::max<std::size_t>(parent_.size(), size));

    Matrix ends = graph.fixed;
    for (const auto& edge : graph.edges) {
      watch(edge.holds, {Kind::Edge, number, edge.from, edge.to});
      ends.add(edge.from, edge.to);
    }
    for (const auto& path : graph.paths) {
      watch(~path.holds, {Kind::Denial, number, path.from, path.to});
      ends.add(path.from, path.to);
    }
    ends |= ends.inverse();
    for (EventId node = 0; node < size; ++node) {
      if (ends.rowCount(node) > 0) watch(graph.present[node], {Kind::Node, number, node, node});
    }
  }
}

void GraphTracker::watch(Lit lit, const Element& element) {
  if (elements_[lit.code()].empty() && !lit.isConstant()) watched_.push_back(lit);
  elements_[lit.code()].push_back(element);
}

/// Breadth first, since a short path makes a strong clause. Leaves the nodes that it passed in `queue_`.
bool GraphTracker::search(const State& state, const Matrix& edges, EventId from, EventId to) {
  unseen_ = state.present;
  queue_.assign(1, from);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const EventId node = queue_[next];
    if (to != kNowhere && edges.has(node, to)) {
      parent_[to] = node;
      return true;
    }
    const auto row = edges.row(node);
    for (std::uint32_t i = 0; i < row.size(); ++i) {
      for (Word fresh = row[i] & unseen_[i]; fresh != 0; fresh &= fresh - 1) {
        queue_.push_back(i * kWordBits + std::countr_zero(fresh));
        parent_[queue_.back()] = node;
      }
      unseen_[i] &= ~row[i];
    }
  }
  return false;
}

bool GraphTracker::findPath(const State& state, EventId from, EventId to, Lits& conflict) {
  if (!search(state, state.edges.members, from, to)) return false;
  conflict.assign(1, state.graph->present[to]);
  EventId node = to;
  do {
    conflict.insert(conflict.end(),
                    {state.edges.reasonFor(parent_[node], node), state.graph->present[parent_[node]]});
    node = parent_[node];
  } while (node != from);
  return true;
}

bool GraphTracker::findDeniedPath(const State& state, const Element& through, Lits& conflict) {
  search(state, state.edges.members, through.to, kNowhere);
  ahead_.assign(state.present.size(), 0);
  for (const EventId node : queue_) ahead_[node / kWordBits] |= bitOf(node);
  search(state, state.backwards, through.from, kNowhere);
  for (const EventId from : std::vector(queue_)) {
    const auto denied = state.denied.members.row(from);
    for (std::uint32_t i = 0; i < denied.size(); ++i) {
      for (Word ends = denied[i] & ahead_[i]; ends != 0; ends &= ends - 1) {
        const EventId to = i * kWordBits + std::countr_zero(ends);
        if (!findPath(state, from, to, conflict)) continue;
        conflict.push_back(state.denied.reasonFor(from, to));
        return true;
      }
    }
  }
  return false;
}

/// Returns whether it is new.
bool GraphTracker::record(const Element& element, Lit lit) {
  State& state = states_[element.graph];
  if (element.kind == Element::Kind::Node) {
    state.present[element.from / kWordBits] |= bitOf(element.from);
  } else {
    Pairs& pairs = element.kind == Element::Kind::Edge ? state.edges : state.denied;
    if (pairs.members.has(element.from, element.to)) return false;
    pairs.members.add(element.from, element.to);
    pairs.reasons[element.from].emplace_back(element.to, lit);
    if (element.kind == Element::Kind::Edge) state.backwards.add(element.to, element.from);
  }
  trail_.push_back(element);
  return true;
}

bool GraphTracker::assign(Lit lit, Lits& conflict) {
  for (const Element& element : elements_[lit.code()]) {
    const State& state = states_[element.graph];
    if (!record(element, lit) || !state.isPresent(element.from) || !state.isPresent(element.to)) continue;
    const bool broken = element.kind == Element::Kind::Denial
                            ? findPath(state, element.from, element.to, conflict)
                        : state.graph->acyclic ? findPath(state, element.to, element.from, conflict)
                                               : findDeniedPath(state, element, conflict);
    if (!broken) continue;
    conflict.push_back(lit);
    return false;
  }
  return true;
}

bool GraphTracker::joins(std::size_t graph, const Graph::Edge& path) {
  const State& state = states_[graph];
  return state.isPresent(path.from) && state.isPresent(path.to) &&
         search(state, state.edges.members, path.from, path.to);
}

/// The conflict is a cut: whatever keeps each edge from leaving the nodes that can be reached.
bool GraphTracker::confirm(std::size_t graph, const Graph::Edge& claim, const Assignment& assignment,
                           Lits& conflict) {
  const State& state = states_[graph];
  if (!assignment(claim.holds) || !state.isPresent(claim.from) || !state.isPresent(claim.to)) return true;
  if (search(state, state.edges.members, claim.from, claim.to)) return true;
  const Lits& present = state.graph->present;
  BitSet reached;
  for (const EventId node : queue_) reached.add(node);
  conflict = {claim.holds, present[claim.from], present[claim.to]};
  const auto cut = [&](EventId from, EventId to, Lit holds) {
    if (reached.has(from) && (!reached.has(to) || to == claim.to))
      conflict.push_back(state.isPresent(to) ? ~holds : ~present[to]);
  };
  state.graph->fixed.forEach([&](EventId from, EventId to) { cut(from, to, kAlways); });
  for (const auto& edge : state.graph->edges) cut(edge.from, edge.to, edge.holds);
  return false;
}

void GraphTracker::undoTo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Element& element = trail_.back();
    State& state = states_[element.graph];
    if (element.kind == Element::Kind::Node) {
      state.present[element.from / kWordBits] &= ~bitOf(element.from);
      continue;
    }
    Pairs& pairs = element.kind == Element::Kind::Edge ? state.edges : state.denied;
    pairs.members.remove(element.from, element.to);
    pairs.reasons[element.from].pop_back();
    if (element.kind == Element::Kind::Edge) state.backwards.remove(element.to, element.from);
  }
}

}  // namespace jmm::checker
