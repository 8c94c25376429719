#include "frontend/java/lowering/parts/monitors.hpp"

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {

std::size_t Monitors::enterBlock(Term monitor, Term reentered) {
  if (reentered.is(0)) {
    lock(monitor);
  } else if (!reentered.is(1)) {
    Junction held = flow_.junction();
    flow_.jumpIf(reentered, true, held);
    lock(monitor);
    flow_.bind(held);
  }
  blocks_.push_back({monitor, reentered, heap_.tick()});
  return blocks_.size() - 1;
}

void Monitors::leaveBlock() {
  release(blocks_.size() - 1);
  blocks_.pop_back();
}

void Monitors::release(std::size_t position) {
  const Block& block = blocks_[position];
  if (block.reentered.is(1)) return;
  if (block.reentered.is(0)) {
    unlock(block.monitor);
    return;
  }
  Junction done = flow_.junction();
  flow_.jumpIf(block.reentered, true, done);
  unlock(block.monitor);
  flow_.bind(done);
}

void Monitors::releaseAll() {
  for (std::size_t position = blocks_.size(); position-- > 0;) release(position);
}

Term Monitors::holds(Term monitor) {
  if (setUp_.isEarly()) setUp_.requireFresh(monitor.id());
  Term held = Term::constant(0);
  for (const Block& around : blocks_) {
    const ObjectSet mine = flow_.candidates(monitor);
    const ObjectSet theirs = flow_.candidates(around.monitor);
    if (around.monitor == monitor || (mine.size() == 1 && mine == theirs)) return Term::constant(1);
    if (intersectionOf(mine, theirs).empty()) continue;
    held = flow_.either(held, flow_.compute(Op::Eq, Type::Reference, monitor, around.monitor));
  }
  return held;
}

void Monitors::takeLock(Term monitor) {
  lock(monitor);
  const ObjectSet objects = flow_.live() ? flow_.candidates(monitor) : ObjectSet{};
  if (objects.size() == 1) {
    flow_.state.memory.set(heap_.cellAt(objects[0], kMonitorOffset),
                           Term::constant(static_cast<Value>(heap_.tick())));
  }
}

void Monitors::unlock(Term monitor, bool isVolatile) {
  if (!flow_.live()) return;
  if (setUp_.isOn()) {
    std::erase_if(takenInSetUp_, [&](const auto& entry) { return entry.first == monitor; });
    return;
  }
  const Place place = memory_.placeAt(monitor, kMonitorOffset);
  memory_.emitAccess(Unlock{memory_.addressOf(place), Mode::Volatile, isVolatile}, place);
}

void Monitors::letGo(Term monitor) {
  if (!flow_.live()) return;
  const ObjectSet objects = flow_.candidates(monitor);
  // A lock that is no block has the time at which it was taken in its cell.
  const Term taken =
      objects.size() == 1 ? flow_.state.memory.get(heap_.cellAt(objects[0], kMonitorOffset)) : Term{};
  Tick since = taken.isFixed() ? static_cast<Tick>(taken.value) : 0;
  for (const Block& around : blocks_) {
    if (intersectionOf(objects, flow_.candidates(around.monitor)).empty()) continue;
    since = around.tick;
    break;
  }
  rounds_.splitSection(monitor, since);
}

void Monitors::lock(Term monitor) {
  if (!flow_.live()) return;
  const Place place = memory_.placeAt(monitor, kMonitorOffset);
  if (setUp_.isOn()) {
    setUp_.requireFresh(monitor.id());
    takenInSetUp_.emplace_back(monitor, flow_.span);
  } else {
    memory_.emitAccess(Lock{memory_.addressOf(place)}, place);
  }
  flow_.state.slept = {};
  flow_.state.justLocked = monitor;
}

void Monitors::lockAfterSetUp() {
  for (const auto& [monitor, where] : std::exchange(takenInSetUp_, {})) {
    const Restore span(flow_.span, where);
    lock(monitor);
    setUp_.noteChange();
  }
}

}  // namespace jmm::frontend
