// Monitors, and what letting go of one inside a loop means for its rounds.

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {

Term Evaluator::lock(Term monitor, bool tries) {
  if (!flow_.live()) return {};
  const Place place = placeAt(monitor, kMonitorOffset);
  Term acquired = Term::constant(1);
  if (inSetUp_) {
    requireFresh(monitor.id());
    setUpLocks_.emplace_back(monitor, flow_.span);
  } else {
    if (tries) acquired = flow_.newRegister();
    emitAccess(Lock{addressOf(place), tries ? std::optional(acquired.asRegister()) : std::nullopt}, place);
  }
  flow_.state.slept = {};
  if (!tries) flow_.state.justLocked = monitor;
  return acquired;
}

/// A lock that is not released by the end of a block.
Term Evaluator::takeLock(Term monitor, bool tries) {
  const Term acquired = lock(checkReceiver(monitor, world_.object()), tries);
  const ObjectSet objects = flow_.live() ? flow_.candidates(monitor) : ObjectSet{};
  if (objects.size() == 1) {
    flow_.state.memory.set(heap_.cellAt(objects[0], kMonitorOffset),
                           Term::constant(static_cast<Value>(heap_.tick())));
  }
  return acquired;
}

void Evaluator::unlock(Term monitor, bool isVolatile) {
  if (!flow_.live()) return;
  if (inSetUp_) {
    std::erase_if(setUpLocks_, [&](const auto& entry) { return entry.first == monitor; });
    return;
  }
  const Place place = placeAt(monitor, kMonitorOffset);
  emitAccess(Unlock{addressOf(place), Mode::Volatile, isVolatile}, place);
}

Term Evaluator::holds(Term monitor) {
  if (early_) requireFresh(monitor.id());
  Term held = Term::constant(0);
  for (const Enclosure& around : enclosures_) {
    if (around.kind != Enclosure::Kind::Monitor) continue;
    const ObjectSet mine = flow_.candidates(monitor);
    const ObjectSet theirs = flow_.candidates(around.monitor);
    if (around.monitor == monitor || (mine.size() == 1 && mine == theirs)) return Term::constant(1);
    if (intersectionOf(mine, theirs).empty()) continue;
    held = flow_.either(held, flow_.compute(Op::Eq, Type::Reference, monitor, around.monitor));
  }
  return held;
}

void Evaluator::release(const Enclosure& block) {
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

void Evaluator::holding(Term monitor, Term reentered, const std::function<void()>& body) {
  if (reentered.is(0)) {
    lock(monitor);
  } else if (!reentered.is(1)) {
    Junction held = flow_.junction();
    flow_.jumpIf(reentered, true, held);
    lock(monitor);
    flow_.bind(held);
  }
  const Enclosure block{.kind = Enclosure::Kind::Monitor,
                        .monitor = monitor,
                        .reentered = reentered,
                        .tick = heap_.tick(),
                        .span = flow_.span};
  enclosures_.push_back(block);
  body();
  enclosures_.pop_back();
  release(block);
}

void Evaluator::synchronizedBlock(Term monitor, const std::function<void()>& body) {
  monitor = canonicalBox(checkReceiver(monitor, world_.object()));
  if (!flow_.live()) return;
  for (const ObjectId id : flow_.candidates(monitor)) heap_.noteLocked(id);
  holding(monitor, holds(monitor), body);
}

/// The thread is about to release a monitor and take it again. If it took it before a round began, leaving
/// the round out would fuse two critical sections. That loses nothing only if one of them is empty so far.
void Evaluator::letGo(Term monitor) {
  if (!flow_.live()) return;
  const ObjectSet objects = flow_.candidates(monitor);
  // A lock that is no block has the time at which it was taken in its cell.
  const Term taken =
      objects.size() == 1 ? flow_.state.memory.get(heap_.cellAt(objects[0], kMonitorOffset)) : Term{};
  Tick since = taken.isFixed() ? static_cast<Tick>(taken.value) : 0;
  for (const Enclosure& around : enclosures_) {
    if (around.kind != Enclosure::Kind::Monitor ||
        intersectionOf(objects, flow_.candidates(around.monitor)).empty())
      continue;
    since = around.tick;
    break;
  }
  for (Round& round : rounds_) {
    if (since > round.start || flow_.state.lastAccess < round.start) continue;
    if (objects.size() == 1 && flow_.candidates(round.justLocked) == objects) continue;
    const Term fuses = flow_.negate(sameValue(round.justLocked, monitor, Type::Reference));
    round.mayOnlyWait |= !fuses.isFixed();
    for (const std::size_t flag : {round.flags, round.flags + 1})
      flow_.state.locals[flag] = flow_.either(flow_.state.locals[flag], fuses);
  }
}

/// One of the bits of a wait set that is not empty, any of them.
Term Evaluator::pickWaiter(Term waiting) {
  Term picked = Term::constant(0);
  const std::size_t count = heap_.waiters().size();
  for (std::size_t place = 0; place < count; ++place) {
    const Term bit = flow_.compute(Op::And, Type::Long, waiting,
                                   Term::constant(static_cast<Value>(std::uint64_t{1} << place)));
    if (place == 0) {
      picked = bit;
      continue;
    }
    const Term isFirst = flow_.compute(Op::Eq, Type::Long, picked, Term::constant(0));
    const Term waits = flow_.compute(Op::Ne, Type::Long, bit, Term::constant(0));
    picked = flow_.select(flow_.both(waits, flow_.either(isFirst, choose(false))), bit, picked);
  }
  return picked;
}

}  // namespace jmm::frontend
