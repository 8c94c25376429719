// The supertypes and members of a class, the implicit ones included.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "frontend/java/semantics/world.hpp"
#include "frontend/java/syntax/parser.hpp"

namespace jmm::frontend {
namespace {

using ClassKind = ast::Class::Kind;
using Stage = Class::Stage;

Visibility visibilityOf(const ast::Modifiers& modifiers, const Class* owner) {
  if (modifiers.has("private")) return Visibility::Private;
  return modifiers.has("public") || modifiers.has("protected") || owner->isInterface ? Visibility::Open
                                                                                     : Visibility::Package;
}

Type representationOf(const ast::TypeName& name, int dimensions) {
  return name.dimensions + dimensions > 0 ? Type::Reference
                                          : primitiveNamed(name.parts[0]).value_or(Type::Reference);
}

/// Knowing these spares most programs the parsing of Object.
bool isObjectMethod(std::string_view name) {
  constexpr std::array<std::string_view, 8> kNames{"equals", "hashCode", "toString",  "getClass",
                                                   "wait",   "notify",   "notifyAll", "clone"};
  return std::find(kNames.begin(), kNames.end(), name) != kNames.end();
}

/// The library's own helpers are no part of the classes that users extend.
bool isInherited(Visibility visibility, const Class* owner, const Class* heir) {
  return owner == heir || visibility == Visibility::Open ||
         (visibility == Visibility::Package && (!owner->isLibrary || heir->isLibrary));
}

std::string enumMembers(const ast::Class& syntax) {
  std::vector<std::string> names;
  for (const ast::Expression& constant : syntax.constants) names.push_back(constant.word.text);
  return fmt::format(R"(public static {0}[] values() {{ return new {0}[] {{ {1} }}; }}
      public static {0} valueOf(java.lang.String $name) {{
        for ({0} $one : values()) if ($name.equals($one.name())) return $one;
        throw new java.lang.IllegalArgumentException("No enum constant {0}." + $name);
      }})",
                     syntax.name.text, fmt::join(names, ", "));
}

std::string recordMembers(const ast::Class& syntax) {
  std::string shown;
  std::string hashed;
  std::string compared;
  for (const ast::Parameter& component : syntax.components) {
    const std::string& name = component.name.text;
    const Type type = representationOf(*component.type, 0);
    shown += fmt::format(R"( + "{}{}=" + this.{})", shown.empty() ? "" : ", ", name, name);
    hashed += fmt::format("h = 31 * h + Objects.hashCode(this.{});", name);
    compared += type == Type::Reference || isFloating(type)
                    ? fmt::format(" && Objects.equals(this.{0}, that.{0})", name)
                    : fmt::format(" && this.{0} == that.{0}", name);
  }
  return fmt::format(R"(public java.lang.String toString() {{ return "{0}[" {1} + "]"; }}
      public int hashCode() {{ int h = 0; {2} return h; }}
      public boolean equals(java.lang.Object other) {{ return other instanceof {0} that {3}; }})",
                     syntax.name.text, shown, hashed, compared);
}

}  // namespace

World::Nesting::Nesting(World& world, const Span& span) : world_(world) {
  if (world.nesting_ >= kMaxNesting) {
    throw InputError(span,
                     fmt::format("the nesting of definitions is deeper than the limit of {}", kMaxNesting));
  }
  ++world.nesting_;
}

const Scope* World::withTypeParameters(const std::vector<ast::TypeParameter>& given, const Scope* scope,
                                       std::vector<TypeVariable*>& made) {
  for (const ast::TypeParameter& parameter : given) {
    made.push_back(&variables_.emplace_back(TypeVariable{&parameter}));
    scope = make(Scope{.parent = scope, .name = parameter.name, .variable = made.back()});
  }
  for (TypeVariable* variable : made) variable->scope = scope;
  return scope;
}

Class* World::declare(const ast::Class* syntax, Class* parent, const Scope* scope,
                      const std::string& suffix) {
  Class* declared = named(parent->package, syntax != nullptr ? syntax->name.text : "");
  declared->binaryName = parent->binaryName + "$" + suffix;
  if (syntax != nullptr && !suffix.empty() && suffix != syntax->name.text && !syntax->name.text.empty()) {
    scope = make(Scope{.parent = scope, .name = syntax->name.text, .localClass = declared});
  }
  define(declared, syntax, parent, scope);
  return declared;
}

void World::define(Class* declared, const ast::Class* syntax, Class* parent, const Scope* scope) {
  declared->syntax = syntax;
  declared->parent = parent;
  declared->unit = parent->unit;
  declared->isLibrary = parent->isLibrary;
  declared->stage = Stage::Entered;
  declared->scope = make(Scope{.parent = scope, .inside = declared});
  if (syntax == nullptr) return;
  declared->isInterface = syntax->kind == ClassKind::Interface;
  declared->isAbstract = declared->isInterface || syntax->modifiers.has("abstract");
  declared->scope = withTypeParameters(syntax->typeParameters, declared->scope, declared->typeParameters);
  for (const ast::Class& member : syntax->classes) {
    Class* inner = declare(&member, declared, declared->scope, member.name.text);
    declared->nested[member.name.text] = inner;
    if (member.kind == ClassKind::Class && !member.modifiers.has("static") && !declared->isInterface) {
      inner->outerClass = declared;
    }
  }
}

void World::link(Class* declared) {
  if (declared->stage >= Stage::Linked) return;
  if (declared == object_) {
    enter(declared);
    declared->stage = Stage::Linked;
    return;
  }
  enter(declared);
  const ast::Class& syntax = *declared->syntax;
  if (declared->stage == Stage::Linking) {
    throw InputError(syntax.name.span, fmt::format("'{}' inherits from itself", declared->name));
  }
  const Nesting nesting(*this, syntax.span);
  declared->stage = Stage::Linking;
  try {
    declared->interfaces.clear();
    if (syntax.kind == ClassKind::Enum) declared->superclass = JavaType::of(library("java.lang.Enum"));
    for (const auto* names : {&syntax.extended, &syntax.implemented}) {
      for (const ast::TypeName& name : *names) {
        const JavaType type = resolve(name, declared->scope);
        if (type.declared == object_) continue;
        const bool extendsClass = names == &syntax.extended && !declared->isInterface;
        if (type.declared != nullptr) link(type.declared);
        if (type.declared == nullptr ||
            (!type.declared->isUnmodelled && type.declared->isInterface == extendsClass)) {
          throw InputError(name.span,
                           extendsClass ? "a class is expected here" : "an interface is expected here");
        }
        if (extendsClass) {
          declared->superclass = type;
        } else {
          declared->interfaces.push_back(type);
        }
      }
    }
    listAncestors(declared);
  } catch (...) {
    declared->stage = Stage::Entered;  // The next test of the file gets the same error.
    throw;
  }
}

void World::listAncestors(Class* declared) {
  std::vector<Class*>& all = declared->ancestors;
  all = {declared};
  const auto inherit = [&](Class* super) {
    link(super);
    for (Class* ancestor : super->ancestors) {
      if (std::find(all.begin(), all.end(), ancestor) == all.end()) all.push_back(ancestor);
    }
  };
  if (declared->superclass) inherit(declared->superclass->declared);
  for (const JavaType& implemented : declared->interfaces) inherit(implemented.declared);
  if (all.size() > kMaxNesting) {
    throw InputError(declared->syntax != nullptr ? declared->syntax->name.span : Span{},
                     fmt::format("the nesting of supertypes is deeper than the limit of {}", kMaxNesting));
  }
  declared->stage = Stage::Linked;
}

Field* World::addField(Class* owner, Field field) {
  field.owner = owner;
  field.offset = (field.isStatic ? owner->staticCells : owner->instanceCells)++;
  return owner->fields.emplace_back(&fields_.emplace_back(std::move(field)));
}

Field* World::addHiddenField(Class* owner, std::string name, const JavaType& type) {
  return addField(owner, {.name = std::move(name),
                          .representation = type.representation,
                          .storage = Field::Storage::Fixed,
                          .isFinal = true,
                          .type = type});
}

void World::addFields(Class* owner) {
  const auto add = [&](Field field) {
    Field* added = addField(owner, std::move(field));
    owner->fieldsByName.emplace(added->name, added);
    return added;
  };
  for (const ast::Expression& constant : owner->syntax->constants) {
    add({.name = constant.word.text,
         .span = constant.word.span,
         .isStatic = true,
         .isFinal = true,
         .type = JavaType::of(owner)});
  }
  for (const ast::Parameter& component : owner->syntax->components) {
    add({.name = component.name.text,
         .span = component.name.span,
         .representation = representationOf(*component.type, 0),
         .visibility = Visibility::Private,
         .isFinal = true,
         .typeName = &*component.type});
  }
  for (const ast::Variables& group : owner->syntax->fields) {
    const ast::Modifiers& modifiers = group.modifiers;
    const auto marked = [&](const char* name) {
      return owner->isLibrary && modifiers.annotation(name) != nullptr;
    };
    for (const ast::Declarator& declarator : group.declarators) {
      add({.name = declarator.name.text,
           .span = declarator.name.span,
           .representation = representationOf(group.type, declarator.dimensions),
           .storage = marked("Fixed")       ? Field::Storage::Fixed
                      : marked("PerThread") ? Field::Storage::PerThread
                      : marked("Internal")  ? Field::Storage::Internal
                                            : Field::Storage::Shared,
           .visibility = visibilityOf(modifiers, owner),
           .isStatic = modifiers.has("static") || owner->isInterface || owner->isTop(),
           .isFinal = modifiers.has("final") || owner->isInterface,
           .isVolatile = modifiers.has("volatile"),
           .typeName = &group.type,
           .dimensions = declarator.dimensions,
           .initialiser = declarator.initialiser.get()});
    }
  }
}

Method* World::addMethod(Class* owner, std::string name, Method::Role role, const Span& span) {
  Method* method = &methods_.emplace_back(
      Method{.name = std::move(name), .owner = owner, .role = role, .span = span, .scope = owner->scope});
  if (role == Method::Role::Ordinary || role == Method::Role::Constructor)
    owner->methods.emplace(method->name, method);
  return method;
}

void World::addMethod(Class* owner, const ast::Method& syntax) {
  const bool constructs = !syntax.result;
  Method* method =
      addMethod(owner, constructs ? "<init>" : syntax.name.text,
                constructs ? Method::Role::Constructor : Method::Role::Ordinary, syntax.name.span);
  method->syntax = &syntax;
  method->block = syntax.body.get();
  method->scope = withTypeParameters(syntax.typeParameters, owner->scope, method->typeParameters);
  method->visibility = visibilityOf(syntax.modifiers, owner);
  method->isStatic = syntax.modifiers.has("static") || owner->isTop();
  method->isNative = syntax.modifiers.has("native");
  method->isAbstract = !syntax.body && !method->isNative;
  method->isSynchronized = syntax.modifiers.has("synchronized");
  const auto& parameters = syntax.compact ? owner->syntax->components : syntax.parameters;
  method->isVariadic = !parameters.empty() && parameters.back().variadic;
}

void World::addGenerated(Class* owner, const std::string& members) {
  const ast::Unit& unit = generated_.emplace_back(parseUnit(makeSource(owner->name, members, true)));
  for (const ast::Method& method : unit.top.methods) {
    const auto [first, last] = owner->methods.equal_range(method.name.text);
    const bool written = std::any_of(first, last, [&](const auto& entry) {
      const auto* other = entry.second->syntax;
      return other != nullptr && other->parameters.size() == method.parameters.size() &&
             (method.parameters.empty() ||
              other->parameters[0].type->parts.back() == method.parameters[0].type->parts.back());
    });
    if (!written) addMethod(owner, method);
  }
}

void World::addImplicitMembers(Class* owner) {
  const ast::Class& syntax = *owner->syntax;
  owner->staticInitialiser = addMethod(owner, "<clinit>", Method::Role::StaticInitialiser, syntax.name.span);
  owner->staticInitialiser->isStatic = true;
  owner->fieldInitialiser = addMethod(owner, "<fields>", Method::Role::FieldInitialiser, syntax.name.span);
  if (syntax.kind == ClassKind::Enum) addGenerated(owner, enumMembers(syntax));
  if (syntax.kind == ClassKind::Record) {
    addGenerated(owner, recordMembers(syntax));
    for (Field* field : owner->fields) {
      const auto [first, last] = owner->methods.equal_range(field->name);
      const auto isAccessor = [](const auto& entry) { return entry.second->syntax->parameters.empty(); };
      if (field->isStatic || field->typeName == nullptr || std::any_of(first, last, isAccessor)) continue;
      addMethod(owner, field->name, Method::Role::Ordinary, field->span)->accessed = field;
    }
  }
  const auto isCanonical = [&](const ast::Method& method) {
    const auto sameName = [](const ast::Parameter& a, const ast::Parameter& b) {
      return a.name.text == b.name.text && a.type->parts.back() == b.type->parts.back();
    };
    return !method.result && (syntax.kind != ClassKind::Record || method.compact ||
                              std::equal(method.parameters.begin(), method.parameters.end(),
                                         syntax.components.begin(), syntax.components.end(), sameName));
  };
  if (!owner->name.empty() && !owner->isInterface &&
      std::none_of(syntax.methods.begin(), syntax.methods.end(), isCanonical)) {
    addMethod(owner, "<init>", Method::Role::Constructor, syntax.name.span)->isVariadic =
        !syntax.components.empty() && syntax.components.back().variadic;
  }
}

void World::complete(Class* declared) {
  if (declared->stage == Stage::Complete) return;
  link(declared);
  const ast::Class& syntax = *declared->syntax;
  std::set<std::string_view> names;
  for (const ast::Variables& group : syntax.fields) {
    for (const ast::Declarator& declarator : group.declarators) {
      if (names.insert(declarator.name.text).second) continue;
      throw InputError(declarator.name.span, fmt::format("'{}' is declared twice", declarator.name.text));
    }
    if (group.modifiers.has("final") && group.modifiers.has("volatile")) {
      throw InputError(group.span, "a field cannot be both final and volatile");
    }
  }
  for (const ast::Method& method : syntax.methods) {
    if (!method.result && method.name.text != declared->name) {
      throw InputError(method.name.span,
                       fmt::format("the method '{}' needs a return type", method.name.text));
    }
  }
  if (declared->superclass) {
    complete(declared->superclass->declared);
    declared->instanceCells = declared->superclass->declared->instanceCells;
  }
  declared->stage = Stage::Complete;
  if (declared->outerClass != nullptr)
    declared->outer = addHiddenField(declared, "this$0", ownType(declared->outerClass));
  for (auto& [local, field] : declared->captures) field = addHiddenField(declared, local->name, local->type);
  addFields(declared);
  for (const ast::Method& method : syntax.methods) addMethod(declared, method);
  addImplicitMembers(declared);
}

const JavaType& World::typeOf(Field* field) {
  if (!field->type) {
    JavaType type = resolve(*field->typeName, field->owner->scope);
    if (type.isVoid()) throw InputError(field->typeName->span, "a field cannot be void");
    for (int i = 0; i < field->dimensions; ++i) type = JavaType::arrayOf(type);
    field->type = std::move(type);
  }
  return *field->type;
}

Method* World::withSignature(Method* method) {
  if (method->hasSignature) return method;
  const ast::Method* syntax = method->syntax;
  method->parameters.clear();
  if (method->accessed != nullptr) method->result = typeOf(method->accessed);
  if (syntax != nullptr && syntax->result) method->result = resolve(*syntax->result, method->scope);
  if (syntax != nullptr || method->role == Method::Role::Constructor) {
    for (const auto& parameter :
         syntax != nullptr && !syntax->compact ? syntax->parameters : method->owner->syntax->components) {
      method->parameters.push_back(resolve(*parameter.type, method->scope));
    }
  }
  method->hasSignature = true;
  return method;
}

Field* World::findField(Class* owner, std::string_view name) {
  if (owner == object_) return nullptr;
  complete(owner);
  for (Class* ancestor : owner->ancestors) {
    complete(ancestor);
    const auto found = ancestor->fieldsByName.find(name);
    if (found == ancestor->fieldsByName.end()) continue;
    if (isInherited(found->second->visibility, ancestor, owner)) return found->second;
  }
  return nullptr;
}

bool World::sameSignature(Class* receiver, Method* a, Method* b) {
  if (withSignature(a)->parameters.size() != withSignature(b)->parameters.size()) return false;
  for (std::size_t i = 0; i < a->parameters.size(); ++i) {
    const auto asMember = [&](Method* method) {
      return classOf(substitute(method->parameters[i], bindingsOf(ownType(receiver), method->owner)));
    };
    if (classOf(a->parameters[i]) != classOf(b->parameters[i]) && asMember(a) != asMember(b)) return false;
  }
  return true;
}

std::vector<Method*> World::findMethods(Class* owner, std::string_view name) {
  std::vector<Class*> searched;
  if (owner != object_) {
    complete(owner);
    searched = owner->ancestors;
  }
  if (name == "<init>") {
    searched = {owner};
  } else if (isObjectMethod(name) && !owner->isTop()) {
    searched.insert(std::find_if(searched.begin(), searched.end(), [](Class* c) { return c->isInterface; }),
                    object_);
  }
  std::vector<Method*> found;
  for (Class* ancestor : searched) {
    complete(ancestor);
    const auto [first, last] = ancestor->methods.equal_range(name);
    for (auto entry = first; entry != last; ++entry) {
      Method* method = withSignature(entry->second);
      if (!isInherited(method->visibility, ancestor, owner)) continue;
      if (method->isStatic && ancestor->isInterface && ancestor != owner) continue;
      const auto rival = std::find_if(found.begin(), found.end(), [&](Method* other) {
        return other->owner != ancestor && sameSignature(owner, other, method);
      });
      if (rival == found.end()) {
        found.push_back(method);
      } else if ((*rival)->owner->isInterface && isSubclass(ancestor, (*rival)->owner)) {
        *rival = method;
      }
    }
  }
  return found;
}

Method* World::dispatch(Class* receiver, Method* method) {
  if (const auto known = receiver->overriders.find(method); known != receiver->overriders.end())
    return known->second;
  Method* chosen = method;
  // Users' classes are outside the library's packages, so they override only what is open to them.
  if (method->visibility != Visibility::Open && method->owner->isLibrary && !receiver->isLibrary) {
    const auto base = std::ranges::find_if(receiver->ancestors, [](const Class* ancestor) {
      return ancestor->isLibrary && !ancestor->isInterface;
    });
    return base != receiver->ancestors.end() ? dispatch(*base, method) : method;
  }
  for (Method* candidate : findMethods(receiver, method->name)) {
    const bool implements = candidate->owner->isLambda ? method->isAbstract && candidate->parameters.size() ==
                                                                                   method->parameters.size()
                                                       : sameSignature(receiver, candidate, method);
    if (!implements || candidate->isStatic || (candidate->isAbstract && chosen != method)) continue;
    chosen = candidate;
    if (!candidate->isAbstract) break;
  }
  return receiver->overriders[method] = chosen;
}

Method* World::functionalMethod(Class* declared) {
  enter(declared);
  if (!declared->isInterface) return nullptr;
  link(declared);
  std::set<std::string> names;
  for (Class* ancestor : declared->ancestors) {
    complete(ancestor);
    for (const auto& [name, method] : ancestor->methods) {
      if (method->isAbstract) names.insert(name);
    }
  }
  std::vector<Method*> abstract;
  for (const std::string& name : names) {
    for (Method* method : findMethods(declared, name)) {
      if (method->isAbstract) abstract.push_back(method);
    }
  }
  return abstract.size() == 1 ? abstract[0] : nullptr;
}

}  // namespace jmm::frontend
