#include "frontend/java/lowering/parts/handles.hpp"

namespace jmm::frontend {
namespace {

using AccessKind = AccessMode::Kind;

}  // namespace

Term Handles::fieldHandle(Term owner, Term name, Term type, bool isStatic) {
  if (!type.isFixed()) throw NotSupported(flow_.span, "looking up a field whose type is not a constant");
  Field* field = fieldNamed(owner, name);
  if (field == nullptr || world_.classOf(world_.typeOf(field)) != heap_.object(type.id()).mirrored)
    return Term::constant(0);
  if (field->isStatic != isStatic) exits_.throwNew("java.lang.IllegalAccessException");
  bool isNew = false;
  const ObjectId id = objects_.shared(world_.library("java.lang.invoke.VarHandle"), mix(0, field), {}, isNew);
  heap_.object(id).handled = field;
  return Term::object(id);
}

Term Handles::arrayHandle(Term arrayClass) {
  return lookUp(exits_.checkNotNull(arrayClass), [&](ObjectId id) {
    Class* mirrored = heap_.object(id).mirrored;
    if (!mirrored->element) return Term::constant(0);
    bool isNew = false;
    const ObjectId handle = objects_.shared(world_.library("java.lang.invoke.VarHandle"), id, {}, isNew);
    heap_.object(handle).mirrored = mirrored;
    return Term::object(handle);
  });
}

Term Handles::fieldTraits(Term owner, Term name) {
  constexpr Value kDeclared = 1;
  constexpr Value kAccessible = 2;
  constexpr Value kVolatileInstance = 4;
  const Field* field = fieldNamed(owner, name);
  if (field == nullptr || field->owner != heap_.object(owner.id()).mirrored) return Term::constant(0);
  const Frame* caller = stack_.innermost([](const Method& running) { return !running.owner->isLibrary; });
  const Class* from = caller != nullptr ? caller->method->owner->outermost() : nullptr;
  const bool isAccessible = field->visibility != Visibility::Private || from == nullptr || from->isTop() ||
                            from == field->owner->outermost();
  return Term::constant(kDeclared | (isAccessible ? kAccessible : 0) |
                        (field->isVolatile && !field->isStatic ? kVolatileInstance : 0));
}

Term Handles::access(Term handle, const Node& node, const Terms& values) {
  return splitEach(exits_.checkReceiver(handle, world_.library("java.lang.invoke.VarHandle")),
                   [&](ObjectId one) { return accessThrough(heap_.object(one), node, values); });
}

Field* Handles::fieldNamed(Term owner, Term name) {
  if (!owner.isFixed() || !name.isFixed())
    throw NotSupported(flow_.span, "looking up a field whose class or name is not a constant");
  Field* field = world_.findField(heap_.object(owner.id()).mirrored, strings_.textOf(name.id()));
  return field != nullptr && !field->owner->isLibrary ? field : nullptr;
}

Term Handles::accessThrough(const HeapObject& handle, const Node& node, const Terms& values) {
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
  if (!fits) exits_.throwNew("java.lang.invoke.WrongMethodTypeException");
  const bool computes = mode.kind == AccessKind::GetAndUpdate && mode.op != Op::Copy;
  const bool hasOperation = type.isPrimitive() && (mode.op == Op::Add ? type.representation != Type::Boolean
                                                                      : !isFloating(type.representation));
  if ((computes && !hasOperation) || (field != nullptr && field->isFinal && mode.kind != AccessKind::Get)) {
    exits_.throwNew("java.lang.UnsupportedOperationException");
  }
  Terms converted;
  for (std::size_t i = 0; i < values.size(); ++i)
    converted.push_back(boxes_.convert(values[i], node[i + 1].type, wantedType(i)));
  if (!flow_.live()) return {};
  const Place place =
      field != nullptr
          ? classes_.fieldPlace(field, coordinates > 0 ? converted[0] : Term{})
          : arrays_.elementPlace(exits_.checkReceiver(converted[0], handle.mirrored), converted[1]);
  const Term result = atomics_.access(
      place, mode, Terms(converted.begin() + static_cast<std::ptrdiff_t>(coordinates), converted.end()));
  return givesValue ? boxes_.convert(result, type, node.type) : result;
}

}  // namespace jmm::frontend
