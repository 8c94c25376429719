#include "checker/solver/smt/formula.hpp"

#include <algorithm>
#include <array>

#include "core/result/errors.hpp"

namespace jmm::checker {

Formula::Formula(PrivateSolver* solver) : solver_(solver), starts_{0, 0} {}

void Formula::checkSize() const {
  // Z3 needs some 200 bytes for each.
  constexpr std::size_t kMostLiterals = 10'000'000;
  if (operands_.size() + clauses_.size() + starts_.size() > kMostLiterals) {
    throw LimitReached("the formula passes the limit of 10,000,000 literals; make the test smaller");
  }
}

Lit Formula::input() { return gate({}); }

Lit Formula::gate(std::span<const Lit> operands) {
  if (!operands.empty()) {
    std::size_t hash = 0;
    for (const Lit lit : operands) hash = (hash ^ lit.code()) * 0x9E3779B97F4A7C15U + 1;
    for (auto [known, end] = gates_.equal_range(hash); known != end; ++known) {
      if (std::ranges::equal(operandsOf(known->second), operands)) return {known->second, false};
    }
    gates_.emplace(hash, size());
  }
  checkSize();
  operands_.insert(operands_.end(), operands.begin(), operands.end());
  starts_.push_back(static_cast<std::uint32_t>(operands_.size()));
  return {size() - 1, false};
}

Lit Formula::both(Lit a, Lit b) {
  if (a == kNever || b == kNever || a == ~b) return kNever;
  if (a == kAlways || a == b) return b;
  if (b == kAlways) return a;
  return gate(std::array{std::min(a, b), std::max(a, b)});
}

Lit Formula::all(Lits lits) {
  std::erase(lits, kAlways);
  std::ranges::sort(lits);
  lits.erase(std::unique(lits.begin(), lits.end()), lits.end());
  if (lits.empty()) return kAlways;
  if (lits.front() == kNever ||
      std::ranges::adjacent_find(lits, [](Lit a, Lit b) { return a == ~b; }) != lits.end())
    return kNever;
  return lits.size() == 1 ? lits.front() : gate(lits);
}

Lit Formula::any(Lits lits) {
  for (Lit& lit : lits) lit = ~lit;
  return ~all(std::move(lits));
}

Lit Formula::select(Lit condition, Lit ifTrue, Lit ifFalse) {
  return ifTrue == ifFalse ? ifTrue : either(both(condition, ifTrue), both(~condition, ifFalse));
}

void Formula::require(Lits clause) {
  if (std::ranges::find(clause, kAlways) != clause.end()) return;
  checkSize();
  std::erase(clause, kNever);
  std::ranges::sort(clause);
  if (std::ranges::adjacent_find(clause, [](Lit a, Lit b) { return a == ~b; }) != clause.end()) return;
  clauses_.insert(clauses_.end(), clause.begin(), clause.end());
  clauses_.push_back(kNever);
}

void Formula::requireAtMostOne(const Lits& lits) {
  constexpr std::size_t kMostPairwise = 12;
  Lit earlier = kNever;
  for (std::size_t i = 0; i < lits.size(); ++i) {
    if (lits.size() <= kMostPairwise) {
      for (std::size_t j = 0; j < i; ++j) require({~lits[i], ~lits[j]});
    } else {
      require({~lits[i], ~earlier});
      // An input, so that the chain is not expanded into every pair again.
      const Lit next = input();
      require({~earlier, next});
      require({~lits[i], next});
      require({~next, earlier, lits[i]});
      earlier = next;
    }
  }
}

void Formula::require(Graph graph) {
  // A cycle that no edge leads out of is simply a clause.
  const std::uint32_t size = graph.fixed.size();
  std::vector<std::vector<Graph::Edge>> leaving(size);
  graph.fixed.forEach([&](EventId a, EventId b) { leaving[a].push_back({a, b, kAlways}); });
  for (const auto& edge : graph.edges) leaving[edge.from].push_back(edge);
  std::vector<bool> done(size);
  for (EventId start = 0; start < size; ++start) {
    std::vector<EventId> ring;
    for (EventId at = start; !done[at] && leaving[at].size() == 1 && ring.size() < size;) {
      at = leaving[ring.emplace_back(at)][0].to;
      if (at != start) continue;
      Lits clause;
      for (const EventId node : ring) {
        clause.insert(clause.end(), {~graph.present[node], ~leaving[node][0].holds});
        graph.fixed.remove(node, leaving[node][0].to);
        done[node] = true;
      }
      require(std::move(clause));
    }
  }
  std::erase_if(graph.edges, [&](const Graph::Edge& edge) { return done[edge.from]; });
  if (!graph.edges.empty() || !graph.fixed.empty()) graphs_.push_back(std::move(graph));
}

std::size_t Formula::addGraph(Lits present, Matrix fixed) {
  graphs_.push_back({std::move(present), std::move(fixed), {}, false});
  return graphs_.size() - 1;
}

Lit Formula::path(std::size_t graph, EventId from, EventId to) {
  const Lit holds = input();
  graphs_[graph].paths.push_back({from, to, holds});
  return holds;
}

Lits Formula::inputs() const {
  Lits result;
  for (std::uint32_t node = 1; node < size(); ++node) {
    if (operandsOf(node).empty()) result.emplace_back(node, false);
  }
  return result;
}

}  // namespace jmm::checker
