#include "checker/smt/cycle_detector.hpp"

#include <algorithm>

namespace jmm::checker {

CycleDetector::CycleDetector(const Formula& formula) : elements_(2 * std::size_t{formula.size()}) {
  for (const AcyclicGraph& graph : formula.graphs()) {
    const auto number = static_cast<std::uint32_t>(states_.size());
    const std::uint32_t size = graph.fixed.size();
    State& state = states_.emplace_back(
        State{&graph, graph.fixed, std::vector<Word>((size + kWordBits - 1) / kWordBits)});
    state.added.resize(size);
    parent_.resize(std::max<std::size_t>(parent_.size(), size));

    Matrix sources = graph.fixed;
    for (const auto& edge : graph.edges) {
      watch(edge.holds, {number, edge.from, edge.to, false});
      sources.add(edge.from, edge.to);
    }
    for (EventId node = 0; node < size; ++node) {
      if (sources.rowCount(node) > 0) watch(graph.present[node], {number, node, node, true});
    }
  }
}

void CycleDetector::watch(Lit lit, const Element& element) {
  if (elements_[lit.code()].empty() && !lit.isConstant()) watched_.push_back(lit);
  elements_[lit.code()].push_back(element);
}

/// Breadth first, since a short cycle makes a strong clause.
bool CycleDetector::findPath(const State& state, EventId from, EventId to) {
  unseen_ = state.present;
  queue_.assign(1, from);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const EventId node = queue_[next];
    if (state.edges.has(node, to)) {
      parent_[to] = node;
      return true;
    }
    const auto row = state.edges.row(node);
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

void CycleDetector::explainPath(const State& state, EventId from, EventId to, Lits& cycle) const {
  cycle.push_back(state.graph->present[to]);
  EventId node = to;
  do {
    const EventId source = parent_[node];
    if (!state.graph->fixed.has(source, node)) {
      cycle.push_back(std::ranges::find(state.added[source], node, &std::pair<EventId, Lit>::first)->second);
    }
    cycle.push_back(state.graph->present[source]);
    node = source;
  } while (node != from);
}

bool CycleDetector::assign(Lit lit, Lits& cycle) {
  for (const Element& element : elements_[lit.code()]) {
    State& state = states_[element.graph];
    const auto isPresent = [&](EventId node) { return (state.present[node / kWordBits] & bitOf(node)) != 0; };
    if (element.isNode) {
      state.present[element.from / kWordBits] |= bitOf(element.from);
    } else if (state.edges.has(element.from, element.to)) {
      continue;
    } else {
      state.edges.add(element.from, element.to);
      state.added[element.from].emplace_back(element.to, lit);
    }
    trail_.push_back(element);
    if (isPresent(element.from) && isPresent(element.to) && findPath(state, element.to, element.from)) {
      cycle.assign(1, lit);
      explainPath(state, element.to, element.from, cycle);
      return false;
    }
  }
  return true;
}

void CycleDetector::undoTo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Element& element = trail_.back();
    State& state = states_[element.graph];
    if (element.isNode) {
      state.present[element.from / kWordBits] &= ~bitOf(element.from);
    } else {
      state.edges.remove(element.from, element.to);
      state.added[element.from].pop_back();
    }
  }
}

}  // namespace jmm::checker
