// Calls, and the creation of objects.

#include <fmt/format.h>

#include "frontend/java/semantics/typer.hpp"

namespace jmm::frontend {
namespace {

using Syntax = ast::Expression::Kind;

}  // namespace

std::vector<Method*> Typer::methodsOf(const JavaType& type, const ast::Word& name) {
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

const Node* Typer::finishCall(const Node* receiver, const Invocation& invocation, const Span& span,
                              bool dispatches) {
  Resolved resolved = resolve(invocation);
  Method* method = resolved.method;
  if (method->name == "clone" && invocation.receiver.isArray()) resolved.result = invocation.receiver;
  Node* node = make(Kind::Call, span, resolved.result, std::move(resolved.arguments));
  node->method = method;
  if (method->isStatic)
    return receiver != nullptr ? make(Kind::Block, span, node->type, {receiver, node}) : node;
  if (receiver == nullptr) {
    throw InputError(invocation.name.span, fmt::format("'{}' needs an instance of {}, and there is none here",
                                                       method->name, method->owner->shownName()));
  }
  node->children.insert(node->children.begin(), receiver);
  node->isVirtual = dispatches && method->visibility != Visibility::Private;
  return node;
}

const Node* Typer::callOn(const Node* receiver, const std::string& name, const Nodes& given,
                          const Span& span) {
  Invocation invocation{methodsOf(receiver->type, {name, span}), receiver->type, {}, {name, span}};
  for (const Node* node : given) invocation.arguments.push_back({nullptr, node});
  return finishCall(receiver, invocation, span, true);
}

/// The object that `super` or `Name.super` stands for, and in `type` where its members are looked up.
const Node* Typer::superReceiver(const ast::Expression& syntax, JavaType& type) {
  Class* owner = lexicalClass();
  Class* named = syntax.target ? meaning(*syntax.target).declared : owner;
  if (named == nullptr) throwUnknown(*syntax.target);
  world_.link(named);
  const std::optional<JavaType> inherited = world_.asSupertype(world_.ownType(owner), named);
  if (named != owner && named->isInterface && inherited) {
    type = *inherited;
    return enclosing(owner, syntax.span, "super");
  }
  type = named->superclass.value_or(JavaType::of(world_.object()));
  return enclosing(named, syntax.span, "super");
}

/// The library's `Access.getAcquire(variable)` and the like.
const Node* Typer::placeAccess(const ast::Expression& syntax) {
  const Node* target = place(syntax.operands[0], true);
  const AccessMode mode = accessModeNamed(syntax.word.text, false).value();
  Node* node = make(Kind::Access, syntax.span,
                    mode.givesBoolean() ? JavaType::of(Type::Boolean) : target->type, {target});
  node->access = mode;
  for (std::size_t i = 1; i < syntax.operands.size(); ++i)
    node->children.push_back(initial(syntax.operands[i], target->type));
  return node;
}

const Node* Typer::handleAccess(const Node* handle, const ast::Expression& syntax, AccessMode mode) {
  const JavaType type = mode.givesBoolean()                  ? JavaType::of(Type::Boolean)
                        : mode.kind == AccessMode::Kind::Set ? JavaType{}
                                                             : JavaType::of(world_.object());
  Node* node = make(Kind::HandleAccess, syntax.span, type, {handle});
  node->access = mode;
  for (const ast::Expression& operand : syntax.operands) node->children.push_back(value(operand));
  return node;
}

const Node* Typer::call(const ast::Expression& syntax, const JavaType* expected) {
  const ast::Word& name = syntax.word;
  if (name.text == "this" || name.text == "super") {
    throw InputError(name.span,
                     fmt::format("a call of {} must be the first statement of a constructor", name.text));
  }
  Invocation invocation{.name = name, .expected = expected};
  for (const ast::TypeName& argument : syntax.typeArguments)
    invocation.typeArguments.push_back(world_.resolve(argument, frame_.scope));
  const Node* receiver = nullptr;
  Class* around = nullptr;
  if (!syntax.target) {
    for (const Scope* at = frame_.scope; at != nullptr && invocation.candidates.empty(); at = at->parent) {
      if (at->inside == nullptr || at->inside->isLambda) continue;
      around = at->inside;
      invocation.candidates = world_.findMethods(around, name.text);
    }
    invocation.receiver = world_.ownType(around);
    if (invocation.candidates.empty()) {
      Class* blamed = lexicalClass();
      for (Class* owner : world_.staticImports(World::unitOf(frame_.scope), name.text)) {
        const std::vector<Method*> imported = world_.findMethods(owner, name.text);
        invocation.candidates.insert(invocation.candidates.end(), imported.begin(), imported.end());
        if (owner->isLibrary) blamed = owner;
      }
      if (invocation.candidates.empty()) throwNoMember(blamed, name, "method");
    }
  } else if (syntax.target->kind == Syntax::Super) {
    receiver = superReceiver(*syntax.target, invocation.receiver);
  } else {
    if (syntax.target->word.text == "Access" && frame_.method->owner->isLibrary) return placeAccess(syntax);
    const Meaning qualifier = meaning(*syntax.target);
    if (qualifier.value == nullptr && qualifier.declared == nullptr) {
      if (std::isupper(static_cast<unsigned char>(qualifier.package[0])) == 0) throwUnknown(*syntax.target);
      world_.throwUnknownClass(syntax.target->word, World::unitOf(frame_.scope));
    }
    receiver = qualifier.value;
    invocation.receiver = receiver != nullptr ? receiver->type : JavaType::of(qualifier.declared);
    if (receiver != nullptr && receiver->type.declared == world_.library("java.lang.invoke.VarHandle")) {
      if (const auto mode = accessModeNamed(name.text, false)) return handleAccess(receiver, syntax, *mode);
    }
  }
  if (syntax.target) invocation.candidates = methodsOf(invocation.receiver, name);
  invocation.arguments = arguments(syntax, invocation);
  if (around != nullptr && !choose(invocation).first->isStatic)
    receiver = enclosing(around, name.span, name.text);
  Span span = syntax.span;
  // A chain of calls over several lines is reported at the line of each.
  if (name.span.line != span.line)
    std::tie(span.line, span.column) = std::tie(name.span.line, name.span.column);
  return finishCall(receiver, invocation, span, !syntax.target || syntax.target->kind != Syntax::Super);
}

/// Gives a new instance of `declared` its enclosing instance and the variables that it captures.
void Typer::addHidden(Node* node, Class* declared, const Node* outer, bool forSuper) {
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

/// `this(...)` or `super(...)`; without syntax, the implicit `super()`.
const Node* Typer::constructorCall(const ast::Expression* syntax) {
  Class* owner = root_->owner;
  const Span span = syntax != nullptr ? syntax->span : root_->span;
  const bool own = syntax != nullptr && syntax->word.text == "this";
  if (!own && !owner->superclass) {
    if (syntax != nullptr && !syntax->operands.empty())
      throw InputError(span, "Object's constructor takes no arguments");
    return make(Kind::Block, span);
  }
  const JavaType type = own ? world_.ownType(owner) : owner->superclass.value();
  Invocation invocation{methodsOf(type, {"<init>", span}), type, {}, {type.declared->shownName(), span}};
  if (syntax != nullptr) invocation.arguments = arguments(*syntax, invocation);
  Resolved resolved = resolve(invocation);
  Node* node = make(Kind::Call, span, {}, {self(span)});
  node->method = resolved.method;
  node->children.insert(node->children.end(), resolved.arguments.begin(), resolved.arguments.end());
  if (!own)
    addHidden(node, type.declared, syntax != nullptr && syntax->target ? value(*syntax->target) : nullptr,
              true);
  return node;
}

Class* Typer::declareLocalClass(const ast::Class& syntax) {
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

/// `invocation` has its receiver and name, and its arguments unless `syntax` is to give them.
Node* Typer::instantiate(Invocation invocation, const ast::Expression* syntax, const Node* outer,
                         const Span& span) {
  Class* base = invocation.receiver.declared;
  if (base == nullptr)
    throw InputError(span, fmt::format("{} is not a class", describe(invocation.receiver)));
  if (base->isUnmodelled) throw NotSupported(invocation.name.span, base->binaryName);
  const ast::Class* body = syntax != nullptr ? syntax->declaration.get() : nullptr;
  Resolved resolved{nullptr, {}, invocation.receiver};
  if (base != world_.object()) world_.complete(base);
  if (base->isAbstract && body == nullptr) {
    throw InputError(span, fmt::format("{} is abstract and cannot be instantiated", base->shownName()));
  }
  if (base != world_.object() && !base->isInterface) {
    invocation.candidates = methodsOf(invocation.receiver, {"<init>", span});
    if (syntax != nullptr) invocation.arguments = arguments(*syntax, invocation);
    resolved = resolve(invocation);
  } else if (syntax != nullptr && !syntax->operands.empty()) {
    throw InputError(span, fmt::format("{} takes no arguments here", base->shownName()));
  } else if (invocation.diamond && invocation.expected != nullptr && invocation.expected->declared == base) {
    resolved.result = *invocation.expected;
  }
  Node* node = make(Kind::New, span, resolved.result, std::move(resolved.arguments));
  node->declared = base;
  node->method = resolved.method;
  if (base != world_.object()) addHidden(node, base, outer, false);
  if (body == nullptr) return node;

  Class* declared = declareLocalClass(*body);
  if (base->isInterface) {
    declared->interfaces = {resolved.result};
  } else if (base != world_.object()) {
    declared->superclass = resolved.result;
  }
  world_.listAncestors(declared);
  addHidden(node, declared, nullptr, false);
  Method* constructor = world_.addMethod(declared, "<init>", Method::Role::Constructor, span);
  constructor->hasSignature = true;
  constructor->forwarded = resolved.method;
  if (resolved.method != nullptr) constructor->parameters = resolved.method->parameters;
  node->type = JavaType::of(declared);
  node->declared = declared;
  node->method = constructor;
  return node;
}

const Node* Typer::creation(const ast::Expression& syntax, const JavaType* expected) {
  const Node* outer = syntax.target ? value(*syntax.target) : nullptr;
  const ast::TypeName& name = *syntax.type;
  JavaType type;
  if (outer != nullptr) {
    Class* inner = world_.findNested(world_.classOf(outer->type), name.parts.back());
    if (inner == nullptr) throwNoMember(world_.classOf(outer->type), {name.parts.back(), name.span}, "class");
    type = JavaType::of(inner);
  } else {
    type = world_.resolve(name, frame_.scope);
  }
  if (type.declared != nullptr && type.declared->is(ast::Class::Kind::Enum)) {
    throw InputError(syntax.span, "an enum cannot be instantiated");
  }
  return instantiate({.receiver = type,
                      .name = {name.parts.back(), name.span},
                      .expected = expected,
                      .diamond = name.diamond},
                     &syntax, outer, syntax.span);
}

}  // namespace jmm::frontend
