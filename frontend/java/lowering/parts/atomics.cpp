#include "frontend/java/lowering/parts/atomics.hpp"

#include <algorithm>

namespace jmm::frontend {
namespace {

using AccessKind = AccessMode::Kind;

/// What is left of a read-modify-write's mode when it does not write.
Mode readingMode(Mode mode) { return mode == Mode::Acquire || mode == Mode::Volatile ? mode : Mode::Opaque; }
Mode writingMode(Mode mode) { return mode == Mode::Release || mode == Mode::Volatile ? mode : Mode::Opaque; }

/// Atomic operations compare the bits of floating-point numbers.
Type bitsOf(Type type) { return isFloating(type) ? Type::Long : type; }

}  // namespace

Term Atomics::access(const Place& place, const AccessMode& mode, const Terms& operands) {
  if (!flow_.live()) return {};
  switch (mode.kind) {
    case AccessKind::Get: return memory_.load(place, mode.mode);
    case AccessKind::Set: memory_.store(place, operands[0], mode.mode); return {};
    case AccessKind::GetAndUpdate: return update(place, mode.mode, mode.op, operands[0], std::nullopt);
    case AccessKind::CompareAndExchange:
      return compareAndSet(place, mode.mode, operands[0], operands[1]).first;
    default: break;
  }
  const Tick before = heap_.tick();
  Junction done = flow_.junction();
  if (mode.kind == AccessKind::WeakCompareAndSet) {
    Junction tries = flow_.junction();
    flow_.jumpIf(choices_.choose(true), false, tries);
    memory_.load(place, readingMode(mode.mode));
    flow_.jump(done, Term::constant(0));
    flow_.bind(tries);
  }
  const Term success = flow_.bind(done, compareAndSet(place, mode.mode, operands[0], operands[1]).second);
  for (Attempt& attempt : flow_.state.attempts) {
    if (attempt.tick > before) attempt.success = success;
  }
  return success;
}

Term Atomics::update(const Place& place, Mode mode, Op op, Term value, std::optional<Term> expected) {
  if (!flow_.live()) return {};
  const HeapCellId first = place.cells[0];
  const bool isAlone =
      setUp_.isOn() || (thread_ != nullptr && place.isDirect() && heap_.cell(first).isQuiet &&
                        (heap_.writerOf(first) == 0 || heap_.writerOf(first) == thread_->key));
  if (isAlone) {
    const Term old = memory_.load(place, readingMode(mode));
    Junction failed = flow_.junction();
    if (expected) flow_.jumpIf(flow_.compute(Op::Eq, bitsOf(place.type), old, *expected), false, failed);
    memory_.store(place, op == Op::Copy ? value : flow_.compute(op, place.type, old, value),
                  writingMode(mode));
    flow_.bind(failed);
    return old;
  }
  const Term old = memory_.resultOf(place);
  memory_.noteStore(place, value, Mode::Volatile);
  for (const HeapCellId id : place.cells) {
    if (thread_ != nullptr) heap_.noteWriter(id, kManyThreads);
  }
  Update action{
      old.asRegister(), memory_.addressOf(place), op, place.type, flow_.operand(value), std::nullopt, mode};
  if (expected) action.expected = flow_.operand(*expected);
  memory_.emitAccess(std::move(action), place);
  if (heap_.cell(first).role != Cell::Role::Data) return old;
  if (expected && !rounds_.empty()) {
    flow_.state.attempts.push_back({heap_.tick(), old, *expected});
  } else {
    flow_.state.lastEffect = heap_.tick();
  }
  return old;
}

std::pair<Term, Term> Atomics::compareAndSet(const Place& place, Mode mode, Term expected, Term value) {
  const auto isBox = [&](ObjectId id) { return id != 0 && heap_.object(id).isCachedBox; };
  bool comparesBoxes = false;
  if (place.type == Type::Reference && !setUp_.isOn() && !filter(expected, isBox).empty()) {
    ObjectSet all = flow_.candidates(expected);
    for (const HeapCellId id : place.cells) all = unionOf(all, heap_.referencesIn(id));
    comparesBoxes = std::any_of(all.begin(), all.end(), [&](ObjectId id) { return boxes_.isComputed(id); });
  }
  if (!comparesBoxes) {
    const Term old = update(place, mode, Op::Copy, value, expected);
    return {old, flow_.compute(Op::Eq, bitsOf(place.type), old, expected)};
  }
  // Equal small boxes are one object in Java. So expect the one that is there, and try again if another
  // equal one has replaced it meanwhile.
  const LabelId round = flow_.newLabel();
  flow_.emit(RoundStart{round});
  const Term present = memory_.load(place, Mode::Opaque);
  const Term wanted = flow_.select(boxes_.sameReference(present, expected), present, expected);
  const Term old = update(place, mode, Op::Copy, value, wanted);
  const Term success = flow_.compute(Op::Eq, Type::Reference, old, wanted);
  Junction done = flow_.junction();
  flow_.jumpIf(flow_.either(success, flow_.negate(boxes_.sameReference(old, expected))), true, done);
  flow_.emit(RoundEnd{round, Value{1}, Value{0}});
  flow_.stop();
  flow_.bind(done);
  return {old, success};
}

}  // namespace jmm::frontend
