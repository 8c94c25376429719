// Types and subtyping. Type arguments are carried along so that members get their types, but only
// erasures are compared, as the JVM does.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "frontend/java/semantics/world.hpp"

namespace jmm::frontend {
namespace {

constexpr std::array<std::string_view, 8> kPrimitiveNames{"boolean", "byte", "short", "char",
                                                          "int",     "long", "float", "double"};

}  // namespace

std::optional<Type> primitiveNamed(std::string_view name) {
  const auto* found = std::find(kPrimitiveNames.begin(), kPrimitiveNames.end(), name);
  if (found == kPrimitiveNames.end()) return std::nullopt;
  return static_cast<Type>(found - kPrimitiveNames.begin());
}

std::string describe(const JavaType& type) {
  switch (type.kind) {
    case JavaType::Kind::Void: return "void";
    case JavaType::Kind::Primitive: return std::string(kPrimitiveNames.at(index(type.representation)));
    case JavaType::Kind::Null: return "null";
    case JavaType::Kind::Class: return type.declared->shownName();
    case JavaType::Kind::Array: return describe(type.element()) + "[]";
    case JavaType::Kind::Variable: return type.variable->syntax->name;
    case JavaType::Kind::Any: break;
  }
  return "Object";
}

JavaType substitute(const JavaType& type, const Bindings& bindings) {
  if (const auto bound = bindings.find(type.variable); bound != bindings.end()) return bound->second;
  JavaType result{type.kind, type.representation, type.declared, type.variable};
  // A chain of calls can double a type at each step, so what lies deep inside is forgotten.
  const auto fits = [](const auto& self, const JavaType& part, int& room) -> bool {
    return --room > 0 && std::all_of(part.arguments.begin(), part.arguments.end(),
                                     [&](const JavaType& inner) { return self(self, inner, room); });
  };
  for (const JavaType& argument : type.arguments) {
    result.arguments.push_back(substitute(argument, bindings));
    int room = 64;
    if (!type.isArray() && !fits(fits, result.arguments.back(), room))
      result.arguments.back() = {JavaType::Kind::Any};
  }
  return result;
}

JavaType World::resolve(const ast::TypeName& name, const Scope* scope) {
  if (name.dimensions > kMaxNesting) {
    throw InputError(name.span,
                     fmt::format("the nesting of this array is deeper than the limit of {}", kMaxNesting));
  }
  const std::string& first = name.parts[0];
  const Scope* variable = name.parts.size() == 1 ? scope : nullptr;
  while (variable != nullptr && (variable->variable == nullptr || variable->name != first))
    variable = variable->parent;
  JavaType type;
  if (const auto primitive = primitiveNamed(first)) {
    type = JavaType::of(*primitive);
  } else if (first == "?") {
    type.kind = JavaType::Kind::Any;
  } else if (variable != nullptr) {
    type = JavaType::of(variable->variable);
  } else if (first != "void") {
    Class* found =
        name.parts.size() > 1 ? findQualified(name.parts, name.parts.size(), &unitOf(scope)) : nullptr;
    if (found == nullptr) {
      found = findClass(first, scope);
      for (std::size_t at = 1; at < name.parts.size() && found != nullptr; ++at) {
        Class* owner = std::exchange(found, findNested(found, name.parts[at]));
        if (found == nullptr && owner->isLibrary)
          throw NotSupported(name.span, owner->name + "." + name.parts[at]);
      }
    }
    if (found == nullptr)
      throwUnknownClass({fmt::format("{}", fmt::join(name.parts, ".")), name.span}, unitOf(scope));
    type = JavaType::of(found);
    for (const ast::TypeName& argument : name.arguments) {
      type.arguments.push_back(resolve(argument, scope));
      if (!type.arguments.back().isReference())
        throw InputError(argument.span, "a type argument cannot be primitive");
    }
  } else if (name.dimensions > 0) {
    throw InputError(name.span, "an array cannot hold void");
  }
  for (int i = 0; i < name.dimensions; ++i) type = JavaType::arrayOf(std::move(type));
  return type;
}

const std::vector<JavaType>& World::boundsOf(TypeVariable* variable) {
  if (!variable->bounds) {
    std::vector<JavaType> bounds;
    for (const ast::TypeName& name : variable->syntax->bounds) {
      const Nesting nesting(*this, name.span);
      const JavaType bound = resolve(name, variable->scope);
      const auto more = bound.variable != nullptr ? boundsOf(bound.variable) : std::vector{bound};
      bounds.insert(bounds.end(), more.begin(), more.end());
    }
    if (bounds.empty()) bounds.push_back(JavaType::of(object_));
    variable->bounds = std::move(bounds);
  }
  return *variable->bounds;
}

Class* World::classOf(const JavaType& type) {
  switch (type.kind) {
    case JavaType::Kind::Class: return type.declared;
    case JavaType::Kind::Variable: return classOf(boundsOf(type.variable).front());
    case JavaType::Kind::Null:
    case JavaType::Kind::Any: return object_;
    default: break;
  }
  Class* element = type.isArray() ? classOf(type.element()) : nullptr;
  Class*& known = element != nullptr ? arrays_[element] : byName_[describe(type)];
  if (known != nullptr) return known;
  known = named("", element != nullptr ? element->shownName() + "[]" : describe(type));
  known->stage = Class::Stage::Complete;
  known->isLibrary = true;
  known->ancestors = {known};
  if (element == nullptr) return known;
  const JavaType& inner = type.element();
  known->element = inner.isPrimitive() || inner.isArray() ? inner : JavaType::of(element);
  known->binaryName = inner.isPrimitive() ? std::string{'[', "ZBSCIJFD"[index(inner.representation)]}
                      : inner.isArray()   ? "[" + element->binaryName
                                          : "[L" + element->binaryName + ";";
  return known;
}

JavaType World::ownType(Class* declared) {
  JavaType type = JavaType::of(declared);
  for (TypeVariable* variable : declared->typeParameters) type.arguments.push_back(JavaType::of(variable));
  return type;
}

JavaType World::boxed(const JavaType& type) {
  return type.isPrimitive() ? JavaType::of(boxOf(type.representation)) : type;
}

std::optional<Type> World::unboxed(const JavaType& type) {
  if (type.isPrimitive()) return type.representation;
  return type.isVoid() ? std::nullopt : classOf(type)->boxes;
}

bool World::isSubclass(Class* sub, Class* super) {
  if (sub == super || super == object_) return true;
  if (sub == object_ || super == string_ || super->boxes ||
      (sub->isLibrary && !super->isLibrary && !super->element)) {
    return false;
  }
  if (super->element) {
    return sub->element && sub->element->isReference() && super->element->isReference() &&
           isSubclass(classOf(*sub->element), classOf(*super->element));
  }
  if (sub->element) return super->binaryName == "java.lang.Cloneable";
  link(sub);
  return std::find(sub->ancestors.begin(), sub->ancestors.end(), super) != sub->ancestors.end();
}

std::optional<JavaType> World::asSupertype(const JavaType& type, Class* super) {
  if (type.kind == JavaType::Kind::Variable) {
    for (const JavaType& bound : boundsOf(type.variable)) {
      if (auto found = asSupertype(bound, super)) return found;
    }
  }
  if (type.kind != JavaType::Kind::Class || !isSubclass(type.declared, super)) return std::nullopt;
  if (type.declared == super) return type;
  if (super == object_) return JavaType::of(object_);
  const Bindings bindings = bindingsOf(type, type.declared);
  std::vector<JavaType> parents = type.declared->interfaces;
  if (type.declared->superclass) parents.insert(parents.begin(), *type.declared->superclass);
  for (const JavaType& parent : parents) {
    if (isSubclass(parent.declared, super)) return asSupertype(substitute(parent, bindings), super);
  }
  return std::nullopt;
}

Bindings World::bindingsOf(const JavaType& type, Class* super) {
  Bindings bindings;
  if (super == object_) return bindings;
  enter(super);
  if (super->typeParameters.empty()) return bindings;
  const std::optional<JavaType> seen = asSupertype(type, super);
  for (std::size_t i = 0; i < super->typeParameters.size(); ++i) {
    TypeVariable* variable = super->typeParameters[i];
    JavaType argument =
        seen && i < seen->arguments.size() ? seen->arguments[i] : JavaType{JavaType::Kind::Any};
    if (argument.kind == JavaType::Kind::Any && !variable->syntax->bounds.empty())
      argument = JavaType::of(classOf(JavaType::of(variable)));
    bindings[variable] = std::move(argument);
  }
  return bindings;
}

JavaType World::commonSupertype(const JavaType& a, const JavaType& b) {
  if (a.kind == JavaType::Kind::Null) return b;
  if (b.kind == JavaType::Kind::Null || isSubclass(classOf(b), classOf(a))) return a;
  if (isSubclass(classOf(a), classOf(b))) return b;
  std::vector<Class*> common;
  link(classOf(a));
  for (Class* ancestor : classOf(a)->ancestors) {
    const auto isBelow = [&](Class* lower) { return isSubclass(lower, ancestor); };
    if (isSubclass(classOf(b), ancestor) && std::none_of(common.begin(), common.end(), isBelow))
      common.push_back(ancestor);
  }
  // Java's answer to several is their intersection; leaving it open accepts what that would.
  if (common.size() > 1 && common[0]->isInterface) return {JavaType::Kind::Any};
  return common.empty() ? JavaType::of(object_) : asSupertype(a, common[0]).value_or(JavaType::of(common[0]));
}

}  // namespace jmm::frontend
