#include "frontend/java/semantics/typing/scopes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;

}  // namespace

void throwNotEffectivelyFinal(const Local& local, const Span& span) {
  throw InputError(
      span,
      fmt::format("'{}' is used by a lambda or an inner class, so it cannot be assigned again", local.name));
}

Scopes::Scopes(const TyperPart& common, Method* root)
    : TyperPart(common), root_(root), frame_{root, root->scope} {
  root->slots = root->isStatic ? 0 : 1;
  root->outermost.clear();
}

void Scopes::add(Scope name) {
  name.parent = frame_.scope;
  frame_.scope = world_.make(name);
}

Class* Scopes::lexicalClass() const {
  Class* owner = frame_.method->owner;
  while (owner->isLambda) owner = owner->parent;
  return owner;
}

Local* Scopes::declare(const ast::Word& name, JavaType type, bool hasValue) {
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
  add({.name = local->name, .local = local});
  return local;
}

Local* Scopes::temporary(JavaType type) {
  return world_.make(Local{.type = std::move(type), .method = frame_.method, .slot = frame_.method->slots++});
}

Class* Scopes::declareLocalClass(const ast::Class& syntax) {
  Class* parent = lexicalClass();
  const std::string number = std::to_string(syntax.name.text.empty() ? ++parent->anonymousCount : 1);
  Class* declared = world_.declare(&syntax, parent, frame_.scope, number + syntax.name.text);
  declared->isLocal = true;
  if (syntax.kind != ast::Class::Kind::Class) return declared;
  if (!frame_.method->isStatic) declared->outerClass = frame_.method->owner;
  // Its methods are typed later, so it takes every variable that it names or that a class it names takes.
  const auto capture = [&](Local* local) {
    const auto isIt = [&](const auto& entry) { return entry.first == local; };
    if (local->constant == nullptr &&
        std::none_of(declared->captures.begin(), declared->captures.end(), isIt)) {
      declared->captures.emplace_back(local, nullptr);
    }
  };
  for (const Scope* at = frame_.scope; at->inside == nullptr || at->inside->isLambda; at = at->parent) {
    if (at->name.empty() || !syntax.mentions.contains(std::string(at->name))) continue;
    if (at->local != nullptr) capture(at->local);
    if (at->localClass == nullptr) continue;
    for (const auto& entry : at->localClass->captures) capture(entry.first);
  }
  return declared;
}

const Node* Scopes::read(Local* local, const Span& span) {
  Node* node = make(Kind::Local, span, local->type);
  node->slot = local->slot;
  node->local = local;
  return node;
}

const Node* Scopes::readThroughScope(const Local* local, std::string_view name, const Span& span) {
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

const Node* Scopes::self(const Span& span) {
  return make(Kind::Local, span, world_.ownType(frame_.method->owner));
}

const Node* Scopes::enclosing(const Class* wanted, const Span& span, const std::string& user, bool exactly,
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

const Node* Scopes::access(Field* field, const Node* object, const Span& span) {
  JavaType type = world_.typeOf(field);
  if (object != nullptr && field->typeName != nullptr)
    type = substitute(type, world_.bindingsOf(object->type, field->owner));
  Node* node = make(Kind::Field, span, std::move(type));
  node->field = field;
  if (object != nullptr) node->children = {object};
  if (field->owner->isTop()) root_->namedFields.push_back(field);
  return node;
}

void Scopes::addHidden(Node* node, Class* declared, const Node* outer, bool forSuper) {
  world_.complete(declared);
  if (declared->outer != nullptr) {
    node->checksFirstHidden |= outer != nullptr;
    if (outer == nullptr)
      outer = enclosing(declared->outerClass, node->span, declared->shownName(), declared->isLocal, forSuper);
    node->hidden.emplace_back(declared->outer, outer);
  }
  for (const auto& [local, field] : std::vector(declared->captures)) {
    node->hidden.emplace_back(field, readThroughScope(local, "", node->span));
  }
}

}  // namespace jmm::frontend
