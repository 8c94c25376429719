#include "checker/vm/memory.hpp"

#include <utility>

namespace jmm::vm {

void Turn::begin(Thread& running, std::uint32_t chosen, bool hasHead) {
  thread = &running;
  option = chosen;
  options = 1;
  isFair = true;
  works = readsClock = isInGroup = false;
  head_ = hasHead ? running.top().at : nullptr;
  headTicks_ = ticks;
  isHeadPostponed_ = false;
}

std::optional<std::uint32_t> Turn::choose(std::uint32_t count, std::uint32_t fair) {
  if (count <= 1) return 0;
  if (!atHead()) return std::nullopt;
  const std::uint32_t chosen = option / std::exchange(options, options * count) % count;
  isFair &= chosen < fair;
  return chosen;
}

void Memory::write(const Access& access, Slot value) {
  const bool isRef = isReference(access.type);
  const bool isShared = heap_.isShared(access.object);
  if (isObserved(access)) {
    if (isShared && watches_[access.variable] == Watch::Writes) {
      watches_[access.variable] = Watch::Noticed;
      noticed_.push_back(access.variable);
    }
    turn_.works |= access.role == Access::Role::Data && access.variable != Access::kSignals &&
                   heap_[access.cell] != value && isShared;
    observer_->write(access, value);
  } else {
    noteUnfollowed(access, true);
  }
  if (isRef && isShared && observer_ != nullptr) share(static_cast<Ref>(value));
  if (access.isTally) return heap_.setUnhashed(access.cell, value);
  heap_.set(access.cell, value, isRef);
}

void Memory::learn() {
  for (const Variable variable : noticed_) watch(variable, Watch::Shared);
  noticed_.clear();
}

void Memory::attempt(const Thread& thread, Cell cell) {
  if (observer_ != nullptr) observer_->attempt(thread, cell);
}

void Memory::touch(Ref object, Cell cell, bool writes) {
  if (observer_ != nullptr) observer_->touch(object, cell, writes);
}

// How many nodes a thread has made often depends on how often it had to retry, which is no reason to tell
// states apart. What never changes needs no tag either.
void Memory::tag(Ref object) {
  constexpr Slot kMostApart = 15;
  const Class& type = heap_.classOf(object);
  const auto changes = [&](const Field* field) { return watches_[field->variable] >= Watch::Shared; };
  const bool isWorthIt = type.elementType != 0
                             ? watches_[heap_.elementsOf(object)] >= Watch::Shared
                             : type.super == nullptr || std::ranges::any_of(type.layout, changes);
  if (!isWorthIt || type.name.ends_with("Node") || type.name == "java/lang/String") return;
  const Cell counter = turn_.thread->control + kShares + type.id % kCounters;
  heap_.setUnhashed(counter, std::min(heap_[counter] + 1, kMostApart));
  heap_.setTag(object, static_cast<std::uint16_t>(turn_.thread->index << 4 | heap_[counter]));
}

void Memory::fence(Fence kind) {
  if (isObserving()) observer_->fence(kind);
}

void Memory::freeze(Ref object, const Class& holder) {
  if (isObserving()) observer_->freeze(object, holder);
}

void Memory::share(Ref object) {
  const auto reach = [&](Ref one) {
    if (heap_.isShared(one)) return;
    heap_.raise(one, Heap::kShared);
    tag(one);
    unvisited_.push_back(one);
  };
  for (reach(object); !unvisited_.empty();) {
    const Ref one = unvisited_.back();
    unvisited_.pop_back();

    heap_.forEachReference(one, reach);
  }
}

}  // namespace jmm::vm
