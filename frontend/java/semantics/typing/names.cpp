#include "frontend/java/semantics/typing/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Syntax = ast::Expression::Kind;

}  // namespace

Meaning Names::meaning(const ast::Expression& syntax) {
  const std::string& name = syntax.word.text;
  if (syntax.kind == Syntax::Name) {
    if (const Node* found = variable(syntax.word)) return {found};
    if (Class* found = world_.findClass(name, scopes_.current())) return {nullptr, found};
    return {nullptr, nullptr, name};
  }
  if (syntax.kind != Syntax::Select) return {subtrees_.value(syntax)};
  const ast::Expression& left = *syntax.target;
  if (left.kind == Syntax::Name && scopes_.root()->role == Method::Role::Synthetic) {
    if (const Node* found = scopes_.readThroughScope(nullptr, left.word.text + "." + name, syntax.span))
      return {found};
  }
  if (left.kind == Syntax::Super) {
    JavaType type;
    const Node* receiver = superReceiver(left, type);
    return {member(make(Kind::Block, left.span, type, {receiver}), syntax)};
  }
  const Meaning qualifier = meaning(left);
  if (qualifier.value != nullptr) return {member(qualifier.value, syntax)};
  if (qualifier.declared == nullptr) {
    Class* found = world_.findInPackage(qualifier.package, name, &scopes_.unit());
    return {nullptr, found, qualifier.package + "." + name};
  }
  if (Field* field = world_.findField(qualifier.declared, name)) {
    checkVisible(field->visibility, field->owner, syntax.word);
    if (!field->isStatic)
      throw InputError(syntax.word.span, fmt::format("the field '{}' is not static", name));
    return {scopes_.access(field, nullptr, syntax.span)};
  }
  Class* inner = qualifier.declared->isUnmodelled ? nullptr : world_.findNested(qualifier.declared, name);
  if (inner == nullptr) throwNoMember(qualifier.declared, syntax.word, "field");
  return {nullptr, inner};
}

const Node* Names::variable(const ast::Word& name) {
  if (const Node* found = scopes_.readThroughScope(nullptr, name.text, name.span)) return found;
  for (Class* owner : world_.staticImports(scopes_.unit(), name.text)) {
    Field* field = world_.findField(owner, name.text);
    if (field != nullptr && field->isStatic) return scopes_.access(field, nullptr, name.span);
  }
  const auto& threads = world_.home().syntax.threads;
  const auto thread =
      std::find_if(threads.begin(), threads.end(), [&](const auto& t) { return t.name.text == name.text; });
  if (thread == threads.end() || &scopes_.unit() != &world_.home()) return nullptr;
  Node* node = make(Kind::Call, name.span, JavaType::of(world_.library("java.lang.Thread")),
                    {constant(Type::Int, thread - threads.begin(), name.span)});
  node->method = world_.findMethods(world_.library("jmmcheck.Checker"), "threadBlock").at(0);
  return node;
}

const Node* Names::place(const ast::Expression& syntax, bool reads) {
  const bool isName = syntax.kind == Syntax::Name || syntax.kind == Syntax::Select;
  const Node* node = isName ? meaning(syntax).value : subtrees_.value(syntax);
  if (node == nullptr) throwUnknown(syntax);
  if (node->kind == Kind::Local && node->local != nullptr && isName) {
    Local& local = *node->local;
    if (local.isFinal && (local.hasValue || reads)) {
      throw InputError(syntax.span, fmt::format("the final variable '{}' cannot be assigned", local.name));
    }
    local.reassigned |= local.hasValue || reads;
    if (local.reassigned && local.captured) throwNotEffectivelyFinal(local, syntax.span);
  } else if (node->kind == Kind::Field && isName) {
    const Field& field = *node->field;
    const Method& method = *scopes_.method();
    const bool initialises = field.isStatic ? method.role == Method::Role::StaticInitialiser
                                            : method.role == Method::Role::Constructor ||
                                                  method.role == Method::Role::FieldInitialiser;
    const bool direct = syntax.kind == Syntax::Name || syntax.target->kind == Syntax::This;
    if (field.isFinal &&
        (!initialises || !direct || reads || method.owner != field.owner || field.initialiser != nullptr)) {
      throw InputError(
          syntax.span,
          field.span.file == nullptr
              ? fmt::format("'{}' cannot be assigned inside a lambda or an inner class", field.name)
              : fmt::format("the final field '{}' cannot be assigned here", field.name));
    }
  } else if (node->kind != Kind::Element) {
    throw InputError(syntax.span, "a variable is expected here");
  }
  return node;
}

const Node* Names::superReceiver(const ast::Expression& syntax, JavaType& type) {
  Class* owner = scopes_.lexicalClass();
  Class* named = syntax.target ? meaning(*syntax.target).declared : owner;
  if (named == nullptr) throwUnknown(*syntax.target);
  world_.link(named);
  const std::optional<JavaType> inherited = world_.asSupertype(world_.ownType(owner), named);
  if (named != owner && named->isInterface && inherited) {
    type = *inherited;
    return scopes_.enclosing(owner, syntax.span, "super");
  }
  type = named->superclass.value_or(JavaType::of(world_.object()));
  return scopes_.enclosing(named, syntax.span, "super");
}

std::vector<Method*> Names::methodsOf(const JavaType& type, const ast::Word& name) {
  if (!type.isReference())
    throw InputError(name.span, fmt::format("a value of type {} has no methods", describe(type)));
  for (const JavaType& bound :
       type.variable != nullptr ? world_.boundsOf(type.variable) : std::vector{type}) {
    Class* owner = world_.classOf(bound);
    std::vector<Method*> found =
        owner->isUnmodelled ? std::vector<Method*>{} : world_.findMethods(owner, name.text);
    if (!found.empty()) return found;
  }
  if (type.kind == JavaType::Kind::Any) {
    throw NotSupported(
        name.span, fmt::format("calling '{}' on a value whose type argument is not written out", name.text));
  }
  throwNoMember(world_.classOf(type), name, "method");
}

void Names::checkVisible(Visibility visibility, Class* owner, const ast::Word& name) {
  const Class* here = scopes_.method()->owner;
  if (visibility == Visibility::Open || here->isLibrary) return;
  if (owner->isLibrary) throw NotSupported(name.span, owner->shownName() + "." + name.text);
  // What observes a program may look inside its classes.
  if (visibility != Visibility::Private || scopes_.root()->role == Method::Role::Synthetic || owner->isTop())
    return;
  if (owner->outermost() != here->outermost()) {
    throw InputError(name.span, fmt::format("'{}' is private to {}", name.text, owner->shownName()));
  }
}

void Names::throwNoMember(Class* owner, const ast::Word& name, std::string_view what) {
  if (owner->isUnmodelled) throw NotSupported(name.span, owner->binaryName);
  if (owner->isLibrary && owner != world_.object() && !owner->element) {
    throw NotSupported(name.span, owner->shownName() + "." + name.text);
  }
  const std::string missing = fmt::format("cannot find {} '{}'{}", what, name.text,
                                          owner->isTop() ? "" : " in " + owner->shownName());
  for (const Class* ancestor : owner->ancestors) {
    if (!ancestor->isLibrary || (ancestor->isInterface && !ancestor->isUnmodelled)) continue;
    throw NotSupported(name.span,
                       fmt::format("{}; if it is inherited from {}, it", missing, ancestor->shownName()));
  }
  throw InputError(name.span, missing);
}

void Names::throwUnknown(const ast::Expression& syntax) {
  const ast::Expression* first = &syntax;
  while (first->kind == Syntax::Select) first = first->target.get();
  const ast::Word& name = first->word;
  for (const Local* local :
       scopes_.root()->role == Method::Role::Synthetic ? scopes_.root()->outermost : std::vector<Local*>{}) {
    if (!local->name.ends_with("." + name.text)) continue;
    throw InputError(name.span, fmt::format("several threads have a local '{}'; say which, as in {}",
                                            name.text, local->name));
  }
  Unit& unit = scopes_.unit();
  for (Class* owner : world_.staticImports(unit, name.text)) {
    if (owner->isUnmodelled) throw NotSupported(name.span, owner->binaryName);
  }
  const bool looksLikeClass = first != &syntax && std::isupper(static_cast<unsigned char>(name.text[0])) != 0;
  world_.throwUnknownClass(name, unit, looksLikeClass ? "class" : "variable");
}

const Node* Names::member(const Node* object, const ast::Expression& syntax) {
  const ast::Word& name = syntax.word;
  if (object->type.isArray() && name.text == "length")
    return make(Kind::Length, syntax.span, JavaType::of(Type::Int), {object});
  if (!object->type.isReference()) {
    throw InputError(name.span, fmt::format("a value of type {} has no fields", describe(object->type)));
  }
  Class* owner = world_.classOf(object->type);
  Field* field = world_.findField(owner, name.text);
  if (field == nullptr) throwNoMember(owner, name, "field");
  checkVisible(field->visibility, field->owner, name);
  return scopes_.access(field, object, syntax.span);
}

}  // namespace jmm::frontend
