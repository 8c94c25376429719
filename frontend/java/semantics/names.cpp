// Variables, fields and enclosing instances. A lambda is a class here, as a local class is: each
// reaches the variables around it through hidden fields.

#include <fmt/format.h>

#include "frontend/java/semantics/typer.hpp"

namespace jmm::frontend {
namespace {

using Syntax = ast::Expression::Kind;

[[noreturn]] void throwNotEffectivelyFinal(const Local& local, const Span& span) {
  throw InputError(
      span,
      fmt::format("'{}' is used by a lambda or an inner class, so it cannot be assigned again", local.name));
}

}  // namespace

Local* Typer::temporary(JavaType type) {
  return world_.make(Local{.type = std::move(type), .method = frame_.method, .slot = frame_.method->slots++});
}

Local* Typer::declare(const ast::Word& name, JavaType type, bool hasValue) {
  if (type.isVoid()) throw InputError(name.span, "a variable cannot be void");
  if (!declaredNames_.insert(name.text).second) {
    for (const Scope* at = frame_.scope; at->inside == nullptr || at->inside->isLambda; at = at->parent) {
      if (at->local == nullptr || at->name != name.text || at->local->isPattern) continue;
      throw InputError(name.span, fmt::format("'{}' is declared twice", name.text));
    }
  }
  Local* local = temporary(std::move(type));
  local->name = name.text;
  local->hasValue = hasValue;
  frame_.scope = world_.make(Scope{.parent = frame_.scope, .name = local->name, .local = local});
  return local;
}

const Node* Typer::read(Local* local, const Span& span) {
  Node* node = make(Kind::Local, span, local->type);
  node->slot = local->slot;
  node->local = local;
  return node;
}

/// The variable `local`, or else the nearest variable or field called `name`.
const Node* Typer::readThroughScope(const Local* local, std::string_view name, const Span& span) {
  Class* crossed = nullptr;
  for (const Scope* at = frame_.scope; at != nullptr; at = at->parent) {
    if (at->inside != nullptr) {
      crossed = at->inside;
      Field* field = local != nullptr || crossed->isLambda ? nullptr : world_.findField(crossed, name);
      if (field == nullptr) continue;
      return access(field, field->isStatic ? nullptr : enclosing(crossed, span, field->name), span);
    }
    Local* found = at->local;
    if (found == nullptr || (local != nullptr ? found != local : at->name != name)) continue;
    if (found->error) std::rethrow_exception(found->error);
    found->used = true;
    if (crossed == nullptr) return read(found, span);
    if (found->constant != nullptr) return found->constant;
    if (local == nullptr) {
      found->captured = true;
      if (found->reassigned) throwNotEffectivelyFinal(*found, span);
    }
    world_.complete(crossed);
    auto& captures = crossed->captures;
    auto capture =
        std::find_if(captures.begin(), captures.end(), [&](const auto& c) { return c.first == found; });
    if (capture == captures.end()) {
      if (!crossed->isLambda)
        throw InputError(span, fmt::format("'{}' cannot be used from a static context", found->name));
      capture = captures.emplace(capture, found, world_.addHiddenField(crossed, found->name, found->type));
    }
    return access(capture->second, enclosing(crossed, span, found->name), span);
  }
  return nullptr;
}

Class* Typer::lexicalClass() const {
  Class* owner = frame_.method->owner;
  while (owner->isLambda) owner = owner->parent;
  return owner;
}

const Node* Typer::self(const Span& span) {
  return make(Kind::Local, span, world_.ownType(frame_.method->owner));
}

const Node* Typer::enclosing(const Class* wanted, const Span& span, const std::string& user, bool exactly,
                             bool skipSelf) {
  Class* at = frame_.method->isStatic ? nullptr : frame_.method->owner;
  const Node* node = at != nullptr ? self(span) : nullptr;
  for (; at != nullptr; at = at->outerClass, skipSelf = false) {
    world_.complete(at);
    const bool inherits =
        !exactly && std::find(at->ancestors.begin(), at->ancestors.end(), wanted) != at->ancestors.end();
    if (!skipSelf && (at == wanted || inherits)) {
      // The lambdas on the way to a real instance use their `this`.
      for (Class* inner = frame_.method->owner; !at->isLambda && inner->isLambda; inner = inner->parent)
        inner->staticHost = nullptr;
      return node;
    }
    if (at->outer != nullptr) node = access(at->outer, node, span);
  }
  throw InputError(
      span, fmt::format("'{}' needs an instance of {}, and there is none here", user, wanted->shownName()));
}

const Node* Typer::access(Field* field, const Node* object, const Span& span) {
  JavaType type = world_.typeOf(field);
  if (object != nullptr && field->typeName != nullptr)
    type = substitute(type, world_.bindingsOf(object->type, field->owner));
  Node* node = make(Kind::Field, span, std::move(type));
  node->field = field;
  if (object != nullptr) node->children = {object};
  if (field->owner->isTop()) root_->namedFields.push_back(field);
  return node;
}

void Typer::checkVisible(Visibility visibility, Class* owner, const ast::Word& name) {
  const Class* here = frame_.method->owner;
  if (visibility == Visibility::Open || here->isLibrary) return;
  if (owner->isLibrary) throw NotSupported(name.span, owner->shownName() + "." + name.text);
  // What observes a program may look inside its classes.
  if (visibility != Visibility::Private || root_->role == Method::Role::Synthetic || owner->isTop()) return;
  if (owner->outermost() != here->outermost()) {
    throw InputError(name.span, fmt::format("'{}' is private to {}", name.text, owner->shownName()));
  }
}

void Typer::throwNoMember(Class* owner, const ast::Word& name, std::string_view what) {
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

const Node* Typer::variable(const ast::Word& name) {
  if (const Node* found = readThroughScope(nullptr, name.text, name.span)) return found;
  for (Class* owner : world_.staticImports(World::unitOf(frame_.scope), name.text)) {
    Field* field = world_.findField(owner, name.text);
    if (field != nullptr && field->isStatic) return access(field, nullptr, name.span);
  }
  const auto& threads = world_.home().syntax.threads;
  const auto thread =
      std::find_if(threads.begin(), threads.end(), [&](const auto& t) { return t.name.text == name.text; });
  if (thread == threads.end() || &World::unitOf(frame_.scope) != &world_.home()) return nullptr;
  Node* node = make(Kind::Call, name.span, JavaType::of(world_.library("java.lang.Thread")),
                    {constant(Type::Int, thread - threads.begin(), name.span)});
  node->method = world_.findMethods(world_.library("jmmcheck.Checker"), "threadBlock").at(0);
  return node;
}

const Node* Typer::member(const Node* object, const ast::Expression& syntax) {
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
  return access(field, object, syntax.span);
}

Typer::Meaning Typer::meaning(const ast::Expression& syntax) {
  const std::string& name = syntax.word.text;
  if (syntax.kind == Syntax::Name) {
    if (const Node* found = variable(syntax.word)) return {found};
    if (Class* found = world_.findClass(name, frame_.scope)) return {nullptr, found};
    return {nullptr, nullptr, name};
  }
  if (syntax.kind != Syntax::Select) return {value(syntax)};
  const ast::Expression& left = *syntax.target;
  if (left.kind == Syntax::Name && root_->role == Method::Role::Synthetic) {
    if (const Node* found = readThroughScope(nullptr, left.word.text + "." + name, syntax.span))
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
    Class* found = world_.findInPackage(qualifier.package, name, &World::unitOf(frame_.scope));
    return {nullptr, found, qualifier.package + "." + name};
  }
  if (Field* field = world_.findField(qualifier.declared, name)) {
    checkVisible(field->visibility, field->owner, syntax.word);
    if (!field->isStatic)
      throw InputError(syntax.word.span, fmt::format("the field '{}' is not static", name));
    return {access(field, nullptr, syntax.span)};
  }
  Class* inner = qualifier.declared->isUnmodelled ? nullptr : world_.findNested(qualifier.declared, name);
  if (inner == nullptr) throwNoMember(qualifier.declared, syntax.word, "field");
  return {nullptr, inner};
}

void Typer::throwUnknown(const ast::Expression& syntax) {
  const ast::Expression* first = &syntax;
  while (first->kind == Syntax::Select) first = first->target.get();
  const ast::Word& name = first->word;
  for (const Local* local :
       root_->role == Method::Role::Synthetic ? root_->outermost : std::vector<Local*>{}) {
    if (!local->name.ends_with("." + name.text)) continue;
    throw InputError(name.span, fmt::format("several threads have a local '{}'; say which, as in {}",
                                            name.text, local->name));
  }
  Unit& unit = World::unitOf(frame_.scope);
  for (Class* owner : world_.staticImports(unit, name.text)) {
    if (owner->isUnmodelled) throw NotSupported(name.span, owner->binaryName);
  }
  const bool looksLikeClass = first != &syntax && std::isupper(static_cast<unsigned char>(name.text[0])) != 0;
  world_.throwUnknownClass(name, unit, looksLikeClass ? "class" : "variable");
}

const Node* Typer::place(const ast::Expression& syntax, bool reads) {
  const bool isName = syntax.kind == Syntax::Name || syntax.kind == Syntax::Select;
  const Node* node = isName ? meaning(syntax).value : value(syntax);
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
    const Method& method = *frame_.method;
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

}  // namespace jmm::frontend
