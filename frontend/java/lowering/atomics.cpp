// The access modes of VarHandle and of the atomic classes.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {
namespace {

using AccessKind = AccessMode::Kind;

/// What is left of a read-modify-write's mode when it does not write.
Mode readingMode(Mode mode) { return mode == Mode::Acquire || mode == Mode::Volatile ? mode : Mode::Opaque; }
Mode writingMode(Mode mode) { return mode == Mode::Release || mode == Mode::Volatile ? mode : Mode::Opaque; }

/// Atomic operations compare the bits of floating-point numbers.
Type bitsOf(Type type) { return isFloating(type) ? Type::Long : type; }

}  // namespace

Term Evaluator::choose(bool spurious) {
  if (!flow_.live()) return {};
  endSetUp();
  const Term result = flow_.newRegister();
  flow_.emit(Choose{result.asRegister(), spurious});
  return result;
}

/// Gives the old value.
Term Evaluator::update(const Place& place, Mode mode, Op op, Term value, std::optional<Term> expected) {
  if (!flow_.live()) return {};
  const HeapCellId first = place.cells[0];
  const bool isAlone = inSetUp_ || (thread_ != nullptr && place.isDirect() && heap_.cell(first).isQuiet &&
                                    (heap_.writerOf(first) == 0 || heap_.writerOf(first) == thread_->key));
  if (isAlone) {
    const Term old = load(place, readingMode(mode));
    Junction failed = flow_.junction();
    if (expected) flow_.jumpIf(flow_.compute(Op::Eq, bitsOf(place.type), old, *expected), false, failed);
    store(place, op == Op::Copy ? value : flow_.compute(op, place.type, old, value), writingMode(mode));
    flow_.bind(failed);
    return old;
  }
  const Term old = resultOf(place);
  noteStore(place, value, Mode::Volatile);
  for (const HeapCellId id : place.cells) {
    if (thread_ != nullptr) heap_.noteWriter(id, kManyThreads);
  }
  Update action{old.asRegister(), addressOf(place), op, place.type, flow_.operand(value), std::nullopt, mode};
  if (expected) action.expected = flow_.operand(*expected);
  emitAccess(std::move(action), place);
  if (heap_.cell(first).role != Cell::Role::Data) return old;
  if (expected && !rounds_.empty()) {
    flow_.state.attempts.push_back({heap_.tick(), old, *expected});
  } else {
    flow_.state.lastEffect = heap_.tick();
  }
  return old;
}

/// Gives the old value and whether it was the expected one.
std::pair<Term, Term> Evaluator::compareAndSet(const Place& place, Mode mode, Term expected, Term value) {
  const auto isBox = [&](ObjectId id) { return id != 0 && heap_.object(id).isCachedBox; };
  bool comparesBoxes = false;
  if (place.type == Type::Reference && !inSetUp_ && !filter(expected, isBox).empty()) {
    ObjectSet all = flow_.candidates(expected);
    for (const HeapCellId id : place.cells) all = unionOf(all, heap_.referencesIn(id));
    comparesBoxes = std::any_of(all.begin(), all.end(), [&](ObjectId id) { return isComputedBox(id); });
  }
  if (!comparesBoxes) {
    const Term old = update(place, mode, Op::Copy, value, expected);
    return {old, flow_.compute(Op::Eq, bitsOf(place.type), old, expected)};
  }
  // Equal small boxes are one object in Java. So expect the one that is there, and try again if another
  // equal one has replaced it meanwhile.
  const LabelId round = flow_.newLabel();
  flow_.emit(RoundStart{round});
  const Term present = load(place, Mode::Opaque);
  const Term wanted = flow_.select(sameReference(present, expected), present, expected);
  const Term old = update(place, mode, Op::Copy, value, wanted);
  const Term success = flow_.compute(Op::Eq, Type::Reference, old, wanted);
  Junction done = flow_.junction();
  flow_.jumpIf(flow_.either(success, flow_.negate(sameReference(old, expected))), true, done);
  flow_.emit(RoundEnd{round, Value{1}, Value{0}});
  flow_.stop();
  flow_.bind(done);
  return {old, success};
}

Term Evaluator::access(const Place& place, const AccessMode& mode, const Terms& operands) {
  if (!flow_.live()) return {};
  switch (mode.kind) {
    case AccessKind::Get: return load(place, mode.mode);
    case AccessKind::Set: store(place, operands[0], mode.mode); return {};
    case AccessKind::GetAndUpdate: return update(place, mode.mode, mode.op, operands[0], std::nullopt);
    case AccessKind::CompareAndExchange:
      return compareAndSet(place, mode.mode, operands[0], operands[1]).first;
    default: break;
  }
  const Tick before = heap_.tick();
  Junction done = flow_.junction();
  if (mode.kind == AccessKind::WeakCompareAndSet) {
    Junction tries = flow_.junction();
    flow_.jumpIf(choose(true), false, tries);
    load(place, readingMode(mode.mode));
    flow_.jump(done, Term::constant(0));
    flow_.bind(tries);
  }
  const Term success = flow_.bind(done, compareAndSet(place, mode.mode, operands[0], operands[1]).second);
  for (Attempt& attempt : flow_.state.attempts) {
    if (attempt.tick > before) attempt.success = success;
  }
  return success;
}

Field* Evaluator::fieldNamed(Term owner, Term name) {
  if (!owner.isFixed() || !name.isFixed())
    throw NotSupported(flow_.span, "looking up a field whose class or name is not a constant");
  Field* field = world_.findField(heap_.object(owner.id()).mirrored, textOf(name.id()));
  return field != nullptr && !field->owner->isLibrary ? field : nullptr;
}

Term Evaluator::fieldTraits(Term owner, Term name) {
  constexpr Value kDeclared = 1;
  constexpr Value kAccessible = 2;
  constexpr Value kVolatileInstance = 4;
  const Field* field = fieldNamed(owner, name);
  if (field == nullptr || field->owner != heap_.object(owner.id()).mirrored) return Term::constant(0);
  const auto caller = std::find_if(frames_.rbegin(), frames_.rend(),
                                   [](const Frame& frame) { return !frame.method->owner->isLibrary; });
  const Class* from = caller != frames_.rend() ? caller->method->owner->outermost() : nullptr;
  const bool isAccessible = field->visibility != Visibility::Private || from == nullptr || from->isTop() ||
                            from == field->owner->outermost();
  return Term::constant(kDeclared | (isAccessible ? kAccessible : 0) |
                        (field->isVolatile && !field->isStatic ? kVolatileInstance : 0));
}

Term Evaluator::findHandle(Term owner, Term name, Term type, bool isStatic) {
  if (!type.isFixed()) throw NotSupported(flow_.span, "looking up a field whose type is not a constant");
  Field* field = fieldNamed(owner, name);
  if (field == nullptr || world_.classOf(world_.typeOf(field)) != heap_.object(type.id()).mirrored)
    return Term::constant(0);
  if (field->isStatic != isStatic) throwNew("java.lang.IllegalAccessException");
  bool isNew = false;
  const ObjectId id = shared(world_.library("java.lang.invoke.VarHandle"), mix(0, field), {}, isNew);
  heap_.object(id).handled = field;
  return Term::object(id);
}

/// `values` are the call's arguments, each still of its own static type.
Term Evaluator::accessThrough(const HeapObject& handle, const Node& node, const Terms& values) {
  Field* field = handle.handled;
  const AccessMode& mode = node.access;
  const JavaType type = field != nullptr ? world_.typeOf(field) : handle.mirrored->element.value();
  const std::size_t coordinates = field == nullptr ? 2 : field->isStatic ? 0 : 1;
  const auto converts = [&](const JavaType& from, const JavaType& to) {
    const std::optional<Type> given = world_.unboxed(from);
    if (!to.isPrimitive() || !given) return true;
    return *given == to.representation ||
           (*given != Type::Boolean && *given < to.representation && to.representation != Type::Char);
  };
  const auto wantedType = [&](std::size_t i) {
    return i >= coordinates ? type : i == 0 ? JavaType::of(world_.object()) : JavaType::of(Type::Int);
  };
  const bool givesValue = !mode.givesBoolean() && mode.kind != AccessKind::Set;
  bool fits =
      values.size() == coordinates + mode.operandCount() && (!givesValue || converts(type, node.type));
  for (std::size_t i = 0; fits && i < values.size(); ++i) fits = converts(node[i + 1].type, wantedType(i));
  if (!fits) throwNew("java.lang.invoke.WrongMethodTypeException");
  const bool computes = mode.kind == AccessKind::GetAndUpdate && mode.op != Op::Copy;
  const bool hasOperation = type.isPrimitive() && (mode.op == Op::Add ? type.representation != Type::Boolean
                                                                      : !isFloating(type.representation));
  if ((computes && !hasOperation) || (field != nullptr && field->isFinal && mode.kind != AccessKind::Get)) {
    throwNew("java.lang.UnsupportedOperationException");
  }
  Terms converted;
  for (std::size_t i = 0; i < values.size(); ++i)
    converted.push_back(convert(values[i], node[i + 1].type, wantedType(i)));
  if (!flow_.live()) return {};
  const Place place = field != nullptr
                          ? fieldPlace(field, coordinates > 0 ? converted[0] : Term{})
                          : elementPlace(checkReceiver(converted[0], handle.mirrored), converted[1]);
  const Term result = access(
      place, mode, Terms(converted.begin() + static_cast<std::ptrdiff_t>(coordinates), converted.end()));
  return givesValue ? convert(result, type, node.type) : result;
}

Term Evaluator::handleAccess(const Node& node) {
  const Term handle = evaluate(node[0]);
  const Terms values = evaluateAll(node, 1);
  return split(
      checkReceiver(handle, world_.library("java.lang.invoke.VarHandle")),
      [&](ObjectId id) { return &heap_.object(id); },
      [&](const ObjectSet& one) { return accessThrough(heap_.object(one[0]), node, values); });
}

}  // namespace jmm::frontend
