#include "checker/solver/events/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/result/errors.hpp"

namespace jmm::checker {

void addDependencies(Terms& terms, Dependencies& all, const Dependencies& more, TermId condition) {
  if (condition == kFalse) return;
  for (const auto& [read, own] : more) {
    TermId& known = all.try_emplace(read, kFalse).first->second;
    known = terms.either(known, terms.both(own, condition));
  }
}

Paths::Paths(Terms& terms, TermId guard, BitSet certain, std::function<BindingPtr(Variable)> initial)
    : terms_(terms), initial_(std::move(initial)), current_(0) {
  certain.add(index(kTrue));
  certain.add(index(guard));
  blocks_.push_back({.guard = guard, .certain = std::move(certain)});
}

BlockId Paths::commonDominator(const std::vector<Edge>& edges) const {
  BlockId common = edges.front().from;
  for (const Edge& edge : edges) {
    for (BlockId other = edge.from; other != common;) {
      BlockId& later = other > common ? other : common;
      later = blocks_[later].dominator;
    }
  }
  return common;
}

void Paths::open(std::vector<Edge> entries, TermId guard) {
  constexpr std::size_t kMaxBlocks = 4 * kMaxEvents;
  if (blocks_.size() >= kMaxBlocks) {
    throw LimitReached(
        fmt::format("a thread has more branches than the limit of {} events allows", kMaxEvents));
  }
  Block block{.guard = guard,
              .dominator = commonDominator(entries),
              .certain = blocks_[entries.front().from].certain};
  for (const Edge& edge : entries) {
    const Block& from = blocks_[edge.from];
    block.before |= from.before;
    block.certain &= from.certain;
    for (const EventId lock : from.held) {
      if (std::ranges::find(block.held, lock) == block.held.end()) block.held.push_back(lock);
    }
  }
  block.certain.add(index(guard));
  block.entries = std::move(entries);
  current_ = static_cast<BlockId>(blocks_.size());
  blocks_.push_back(std::move(block));
}

std::optional<Edge> Paths::leave(TermId condition) {
  const BlockId from = currentId();
  const TermId guard = current().guard;
  const TermId leaving = terms_.both(guard, condition);
  const TermId staying = terms_.both(guard, terms_.negation(condition));
  if (leaving == kFalse) return std::nullopt;
  if (staying == kFalse) {
    current_.reset();
  } else {
    open({{from, staying}}, staying);
  }
  away_.insert(from);
  return Edge{from, leaving};
}

void Paths::merge(std::vector<Edge> edges) {
  if (edges.empty()) return;
  // Only one edge leaves a block for later, since leaving ends the block.
  for (const Edge& edge : edges) away_.erase(edge.from);
  if (live()) edges.push_back({currentId(), current().guard});

  // If no path has gone elsewhere since their common dominator, these paths run exactly when it does.
  const BlockId dominator = commonDominator(edges);
  TermId guard = kFalse;
  if (edges.size() > 1 && away_.lower_bound(dominator) == away_.end()) {
    guard = blocks_[dominator].guard;
  } else {
    for (const Edge& edge : edges) guard = terms_.either(guard, edge.guard);
  }
  open(std::move(edges), guard);
}

void Paths::assign(Variable variable, BindingPtr binding) {
  current().bindings[variable] = std::move(binding);
  auto& places = assignedIn_[variable];
  if (places.empty() || places.back() != currentId()) places.push_back(currentId());
}

BindingPtr Paths::read(Variable variable, BlockId at) {
  const auto places = assignedIn_.find(variable);
  if (places == assignedIn_.end()) return initial_(variable);
  while (true) {
    Block& block = blocks_[at];
    if (const auto own = block.bindings.find(variable); own != block.bindings.end()) return own->second;
    if (at <= places->second.front()) return initial_(variable);
    const BlockId lastAssigned = *std::prev(std::ranges::lower_bound(places->second, at));
    if (block.entries.size() > 1 && lastAssigned > block.dominator) {
      return block.bindings[variable] = mergeBindings(block, variable);
    }
    at = block.dominator;
  }
}

BindingPtr Paths::mergeBindings(const Block& block, Variable variable) {
  std::vector<BindingPtr> bindings;
  bindings.reserve(block.entries.size());
  for (const Edge& edge : block.entries) bindings.push_back(read(variable, edge.from));
  if (std::ranges::all_of(bindings, [&](const BindingPtr& binding) { return binding == bindings.front(); })) {
    return bindings.front();
  }
  TermId value = bindings.back()->value;
  for (std::size_t i = bindings.size() - 1; i-- > 0;)
    value = terms_.select(block.entries[i].guard, bindings[i]->value, value);
  return std::make_shared<const Binding>(
      Binding{value, mergeDependencies(block.entries, bindings, &Binding::data),
              mergeDependencies(block.entries, bindings, &Binding::pick),
              mergeDependencies(block.entries, bindings, &Binding::origin)});
}

Dependencies Paths::mergeDependencies(const std::vector<Edge>& edges, const std::vector<BindingPtr>& bindings,
                                      Dependencies Binding::*kind) {
  Dependencies merged;
  for (const BindingPtr& binding : bindings)
    merged.insert(((*binding).*kind).begin(), ((*binding).*kind).end());
  for (auto& entry : merged) {
    const auto conditionOn = [&](std::size_t i) {
      const auto found = ((*bindings[i]).*kind).find(entry.first);
      return found == ((*bindings[i]).*kind).end() ? kFalse : found->second;
    };
    // A path on which the read cannot have run has no say.
    bool agree = true;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      agree &= !blocks_[edges[i].from].before.has(entry.first) || conditionOn(i) == entry.second;
    }
    if (agree) continue;
    TermId condition = kFalse;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      condition = terms_.either(condition, terms_.both(edges[i].guard, conditionOn(i)));
    }
    entry.second = condition;
  }
  return merged;
}

}  // namespace jmm::checker
