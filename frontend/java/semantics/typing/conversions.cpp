#include "frontend/java/semantics/typing/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using TypeKind = JavaType::Kind;

bool widens(Type from, Type to) {
  return from == to || (from != Type::Boolean && from < to && to != Type::Char);
}

/// A constant int, or narrower, that `to` can hold.
bool narrowsConstant(const Node& node, Type to) {
  return node.kind == Node::Kind::Constant && node.type.isPrimitive() &&
         widens(node.type.representation, Type::Int) && to >= Type::Byte && to <= Type::Char &&
         wrap(to, static_cast<std::uint64_t>(node.value)) == node.value;
}

bool isOpen(const JavaType& type) {
  return type.kind == TypeKind::Any || type.kind == TypeKind::Variable ||
         (type.isArray() && isOpen(type.element()));
}

}  // namespace

bool Conversions::converts(const JavaType& from, const JavaType& to, Phase phase) {
  if (from.isVoid() || to.isVoid()) return false;
  if (from.isPrimitive() && to.isPrimitive()) return widens(from.representation, to.representation);
  if (phase == Phase::Unchecked && isOpen(from) && (!from.isArray() || to.isArray())) return true;
  if (from.isPrimitive()) return phase != Phase::Strict && converts(world_.boxed(from), to, phase);
  if (to.isPrimitive()) {
    const std::optional<Type> primitive = world_.unboxed(from);
    return phase != Phase::Strict && primitive && widens(*primitive, to.representation);
  }
  Class* wanted = world_.classOf(to);
  if (from.kind == TypeKind::Null || world_.isSubclass(world_.classOf(from), wanted)) return true;
  if (from.kind == TypeKind::Variable && world_.asSupertype(from, wanted)) return true;
  // What an unmodelled class extends, and which unmodelled interfaces the library's classes have, is unknown.
  const auto& ancestors = world_.classOf(from)->ancestors;
  return phase == Phase::Unchecked &&
         (wanted->isUnmodelled ||
          std::any_of(ancestors.begin(), ancestors.end(), [](Class* c) { return c->isUnmodelled; }));
}

const Node* Conversions::convert(const Node* node, const JavaType& to) {
  const JavaType& from = node->type;
  if (from.representation == to.representation) return node;
  if (from.isPrimitive() && to.isPrimitive() && node->kind == Kind::Constant) {
    const std::optional<Op> op = conversionOp(from.representation, to.representation);
    return constant(to.representation, op ? evaluate(*op, from.representation, node->value) : node->value,
                    node->span);
  }
  return make(Kind::Convert, node->span, from.isPrimitive() && to.isReference() ? world_.boxed(from) : to,
              {node});
}

const Node* Conversions::coerce(const Node* node, const JavaType& to) {
  const std::optional<Type> primitive = world_.unboxed(to);
  if (primitive && narrowsConstant(*node, *primitive)) node = convert(node, JavaType::of(*primitive));
  if (!converts(node->type, to, Phase::Unchecked)) {
    throw InputError(node->span, fmt::format("incompatible types: {} cannot be converted to {}",
                                             describe(node->type), describe(to)));
  }
  // What inference left open gets its type here, so that the lowering can hold the value to it.
  if (to.isReference() && node->type.isReference() && !converts(node->type, to, Phase::Boxing))
    return make(Kind::Block, node->span, to, {node});
  return convert(node, to);
}

const Node* Conversions::cast(const Node* node, const JavaType& to, const Span& span) {
  const JavaType& from = node->type;
  bool legal = !to.isVoid();
  if (from.isPrimitive() && to.isPrimitive()) {
    legal = (from.representation == Type::Boolean) == (to.representation == Type::Boolean);
  } else if (legal && !converts(from, to, Phase::Unchecked)) {
    const auto mayBeAnything = [&](const JavaType& type) {
      Class* declared = world_.classOf(type);
      world_.enter(declared);
      return declared->isInterface || isOpen(type);
    };
    legal = from.isReference() && (converts(world_.boxed(to), from, Phase::Unchecked) ||
                                   (to.isReference() && (mayBeAnything(from) || mayBeAnything(to))));
  }
  if (!legal)
    throw InputError(
        span, fmt::format("incompatible types: {} cannot be cast to {}", describe(from), describe(to)));
  if (to.isPrimitive() || (node->kind == Kind::String && to.declared == world_.string())) {
    const Node* converted = convert(node, to);
    return converted->kind == Kind::Constant || converted->kind == Kind::String
               ? converted
               : make(Kind::Block, span, to, {converted});
  }
  if (world_.classOf(to)->isUnmodelled) throw NotSupported(span, world_.classOf(to)->binaryName);
  return make(Kind::Convert, span, to, {convert(node, to)});
}

JavaType Conversions::unify(const Nodes& arms, const JavaType* expected) {
  std::optional<Type> widest;
  bool primitive = true;
  bool sameBox = true;
  for (const Node* arm : arms) {
    const std::optional<Type> type = world_.unboxed(arm->type);
    primitive = primitive && type && (!widest || (*widest == Type::Boolean) == (*type == Type::Boolean));
    sameBox = sameBox && arm->type.isReference() && arm->type.declared == arms[0]->type.declared;
    if (primitive) widest = std::max(*type, widest.value_or(*type));
  }
  if (primitive && widest && !sameBox) {
    for (const Node* narrow : arms) {
      const Type type = world_.unboxed(narrow->type).value();
      const auto holds = [&](const Node* arm) {
        return widens(world_.unboxed(arm->type).value(), type) ||
               (arm->type.representation == Type::Int && narrowsConstant(*arm, type));
      };
      if (type < Type::Int && std::all_of(arms.begin(), arms.end(), holds)) return JavaType::of(type);
    }
    return JavaType::of(std::max(*widest, Type::Int));
  }
  const auto meets = [&](const Node* arm) { return converts(arm->type, *expected, Phase::Boxing); };
  if (expected != nullptr && expected->kind == TypeKind::Class &&
      std::all_of(arms.begin(), arms.end(), meets))
    return *expected;
  JavaType common{TypeKind::Null};
  for (const Node* arm : arms) common = world_.commonSupertype(common, world_.boxed(arm->type));
  return common;
}

}  // namespace jmm::frontend
