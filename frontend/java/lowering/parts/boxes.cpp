#include "frontend/java/lowering/parts/boxes.hpp"

#include <algorithm>

namespace jmm::frontend {

Term Boxes::box(Term value, Type type) {
  if (!flow_.live()) return {};
  if (type == Type::Boolean && value.isRegister())
    return flow_.select(value, box(Term::constant(1), type), box(Term::constant(0), type));
  std::vector<HeapCell> cells{{.type = type, .isFixed = true}};
  const bool isShared = value.isFixed() && isCached(value, type).is(1);
  bool isNew = true;
  const ObjectId id =
      isShared ? objects_.shared(world_.boxOf(type), static_cast<std::uint64_t>(value.value), cells, isNew)
               : objects_.allocate(world_.boxOf(type), value.isFixed() ? 0 : 1, [&] { return cells; });
  heap_.object(id).isCachedBox = isShared || (!value.isFixed() && !isFloating(type));
  if (isShared) {
    heap_.cell(heap_.cellAt(id, kValueOffset)).initial = value;
  } else {
    memory_.storeFixed(memory_.placeAt(Term::object(id), kValueOffset), value);
  }
  return Term::object(id);
}

Term Boxes::unbox(Term reference, Type type) {
  exits_.checkReceiver(reference, world_.boxOf(type));
  return flow_.live() ? memory_.loadFixed(memory_.placeAt(reference, kValueOffset), true) : Term{};
}

Term Boxes::convert(Term value, const JavaType& from, const JavaType& to) {
  if (!flow_.live()) return {};
  if (to.isReference()) {
    return exits_.checkCast(from.isPrimitive() ? box(value, from.representation) : value, world_.classOf(to));
  }
  const Type given = world_.unboxed(from).value_or(to.representation);
  if (from.isReference()) value = unbox(value, given);
  const std::optional<Op> op = conversionOp(given, to.representation);
  return op ? flow_.compute(*op, given, value) : value;
}

bool Boxes::isComputed(ObjectId id) {
  return id != 0 && heap_.object(id).isCachedBox &&
         !heap_.fixedValue(heap_.cellAt(id, kValueOffset)).isFixed();
}

Term Boxes::sameReference(Term a, Term b) {
  const auto boxes = [&](Term reference, const Class* type) {
    return filter(reference, [&](ObjectId id) {
      return id != 0 && heap_.object(id).isCachedBox && heap_.object(id).type == type;
    });
  };
  std::vector<const Class*> types;
  for (const ObjectId id : unionOf(flow_.candidates(a), flow_.candidates(b))) {
    const Class* type = heap_.object(id).type;
    if (!isComputed(id) || std::find(types.begin(), types.end(), type) != types.end()) continue;
    if (!boxes(a, type).empty() && !boxes(b, type).empty()) types.push_back(type);
  }
  const Term identical = flow_.compute(Op::Eq, Type::Reference, a, b);
  Junction done = flow_.junction();
  for (const Class* type : types) {
    Junction other = flow_.junction();
    flow_.jumpIf(flow_.memberOf(a, boxes(a, type)), false, other);
    flow_.jumpIf(flow_.memberOf(b, boxes(b, type)), false, other);
    const Type held = type->boxes.value();
    const Term first = unbox(a, held);
    const Term equal = flow_.compute(Op::Eq, held, first, unbox(b, held));
    flow_.jump(done, flow_.either(identical, flow_.both(equal, isCached(first, held))));
    flow_.bind(other);
  }
  return flow_.bind(done, identical);
}

Term Boxes::canonical(Term reference) {
  const auto groupOf = [&](ObjectId id) { return isComputed(id) ? heap_.object(id).type : nullptr; };
  if (filter(reference, [&](ObjectId id) { return groupOf(id) != nullptr; }).empty()) return reference;
  return split(reference, groupOf, [&](const ObjectSet& group) {
    if (groupOf(group[0]) == nullptr) return reference;
    const Type type = groupOf(group[0])->boxes.value();
    const Term value = unbox(reference, type);
    Term result = reference;
    Term covered = flow_.negate(isCached(value, type));
    const Value reach = std::min(Value{2} * (pass_.bounds.unroll + 1), Value{128});
    for (Value small = type == Type::Char ? 0 : -reach; small < reach; ++small) {
      const Term isIt = flow_.compute(Op::Eq, type, value, Term::constant(small));
      result = flow_.select(isIt, box(Term::constant(small), type), result);
      covered = flow_.either(covered, isIt);
    }
    Junction fine = flow_.junction();
    flow_.jumpIf(covered, true, fine);
    exits_.cut("lock on a boxed number", true);
    flow_.bind(fine);
    return result;
  });
}

Term Boxes::isCached(Term value, Type type) {
  if (isFloating(type)) return Term::constant(0);
  if (value.isFixed()) return Term::constant(value.value >= -128 && value.value < 128 ? 1 : 0);
  return flow_.compute(Op::LtUnsigned, Type::Long,
                       flow_.compute(Op::Add, Type::Long, value, Term::constant(128)), Term::constant(256));
}

}  // namespace jmm::frontend
