#include "frontend/java/semantics/typing/call_typer.hpp"

#include <fmt/format.h>

#include <cctype>
#include <tuple>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Syntax = ast::Expression::Kind;

}  // namespace

const Node* CallTyper::call(const ast::Expression& syntax, const JavaType* expected) {
  const ast::Word& name = syntax.word;
  if (name.text == "this" || name.text == "super") {
    throw InputError(name.span,
                     fmt::format("a call of {} must be the first statement of a constructor", name.text));
  }
  Invocation invocation{.name = name, .expected = expected};
  for (const ast::TypeName& argument : syntax.typeArguments)
    invocation.typeArguments.push_back(scopes_.resolve(argument));
  const Node* receiver = nullptr;
  Class* around = nullptr;
  if (!syntax.target) {
    for (const Scope* at = scopes_.current(); at != nullptr && invocation.candidates.empty();
         at = at->parent) {
      if (at->inside == nullptr || at->inside->isLambda) continue;
      around = at->inside;
      invocation.candidates = world_.findMethods(around, name.text);
    }
    invocation.receiver = world_.ownType(around);
    if (invocation.candidates.empty()) {
      Class* blamed = scopes_.lexicalClass();
      for (Class* owner : world_.staticImports(scopes_.unit(), name.text)) {
        const std::vector<Method*> imported = world_.findMethods(owner, name.text);
        invocation.candidates.insert(invocation.candidates.end(), imported.begin(), imported.end());
        if (owner->isLibrary) blamed = owner;
      }
      if (invocation.candidates.empty()) names_.throwNoMember(blamed, name, "method");
    }
  } else if (syntax.target->kind == Syntax::Super) {
    receiver = names_.superReceiver(*syntax.target, invocation.receiver);
  } else {
    if (syntax.target->word.text == "Access" && scopes_.method()->owner->isLibrary)
      return placeAccess(syntax);
    const Meaning qualifier = names_.meaning(*syntax.target);
    if (qualifier.value == nullptr && qualifier.declared == nullptr) {
      if (std::isupper(static_cast<unsigned char>(qualifier.package[0])) == 0)
        names_.throwUnknown(*syntax.target);
      world_.throwUnknownClass(syntax.target->word, scopes_.unit());
    }
    receiver = qualifier.value;
    invocation.receiver = receiver != nullptr ? receiver->type : JavaType::of(qualifier.declared);
    if (receiver != nullptr && receiver->type.declared == world_.library("java.lang.invoke.VarHandle")) {
      if (const auto mode = accessModeNamed(name.text, false)) return handleAccess(receiver, syntax, *mode);
    }
  }
  if (syntax.target) invocation.candidates = names_.methodsOf(invocation.receiver, name);
  invocation.arguments = overloads_.arguments(syntax, invocation);
  if (around != nullptr && !overloads_.choose(invocation).first->isStatic)
    receiver = scopes_.enclosing(around, name.span, name.text);
  Span span = syntax.span;
  // A chain of calls over several lines is reported at the line of each.
  if (name.span.line != span.line)
    std::tie(span.line, span.column) = std::tie(name.span.line, name.span.column);
  return finishCall(receiver, invocation, span, !syntax.target || syntax.target->kind != Syntax::Super);
}

const Node* CallTyper::callOn(const Node* receiver, const std::string& name, const Nodes& given,
                              const Span& span) {
  Invocation invocation{names_.methodsOf(receiver->type, {name, span}), receiver->type, {}, {name, span}};
  for (const Node* node : given) invocation.arguments.push_back({nullptr, node});
  return finishCall(receiver, invocation, span, true);
}

const Node* CallTyper::finishCall(const Node* receiver, const Invocation& invocation, const Span& span,
                                  bool dispatches) {
  Resolved resolved = overloads_.resolve(invocation);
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

const Node* CallTyper::constructorCall(const ast::Expression* syntax) {
  Class* owner = scopes_.root()->owner;
  const Span span = syntax != nullptr ? syntax->span : scopes_.root()->span;
  const bool own = syntax != nullptr && syntax->word.text == "this";
  if (!own && !owner->superclass) {
    if (syntax != nullptr && !syntax->operands.empty())
      throw InputError(span, "Object's constructor takes no arguments");
    return make(Kind::Block, span);
  }
  const JavaType type = own ? world_.ownType(owner) : owner->superclass.value();
  Invocation invocation{
      names_.methodsOf(type, {"<init>", span}), type, {}, {type.declared->shownName(), span}};
  if (syntax != nullptr) invocation.arguments = overloads_.arguments(*syntax, invocation);
  Resolved resolved = overloads_.resolve(invocation);
  Node* node = make(Kind::Call, span, {}, {scopes_.self(span)});
  node->method = resolved.method;
  node->children.insert(node->children.end(), resolved.arguments.begin(), resolved.arguments.end());
  if (!own)
    scopes_.addHidden(node, type.declared,
                      syntax != nullptr && syntax->target ? subtrees_.value(*syntax->target) : nullptr, true);
  return node;
}

const Node* CallTyper::creation(const ast::Expression& syntax, const JavaType* expected) {
  const Node* outer = syntax.target ? subtrees_.value(*syntax.target) : nullptr;
  const ast::TypeName& name = *syntax.type;
  JavaType type;
  if (outer != nullptr) {
    Class* inner = world_.findNested(world_.classOf(outer->type), name.parts.back());
    if (inner == nullptr)
      names_.throwNoMember(world_.classOf(outer->type), {name.parts.back(), name.span}, "class");
    type = JavaType::of(inner);
  } else {
    type = scopes_.resolve(name);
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

Node* CallTyper::instantiate(Invocation invocation, const ast::Expression* syntax, const Node* outer,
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
    invocation.candidates = names_.methodsOf(invocation.receiver, {"<init>", span});
    if (syntax != nullptr) invocation.arguments = overloads_.arguments(*syntax, invocation);
    resolved = overloads_.resolve(invocation);
  } else if (syntax != nullptr && !syntax->operands.empty()) {
    throw InputError(span, fmt::format("{} takes no arguments here", base->shownName()));
  } else if (invocation.diamond && invocation.expected != nullptr && invocation.expected->declared == base) {
    resolved.result = *invocation.expected;
  }
  Node* node = make(Kind::New, span, resolved.result, std::move(resolved.arguments));
  node->declared = base;
  node->method = resolved.method;
  if (base != world_.object()) scopes_.addHidden(node, base, outer, false);
  if (body == nullptr) return node;

  Class* declared = scopes_.declareLocalClass(*body);
  if (base->isInterface) {
    declared->interfaces = {resolved.result};
  } else if (base != world_.object()) {
    declared->superclass = resolved.result;
  }
  world_.listAncestors(declared);
  scopes_.addHidden(node, declared, nullptr, false);
  Method* constructor = world_.addMethod(declared, "<init>", Method::Role::Constructor, span);
  constructor->hasSignature = true;
  constructor->forwarded = resolved.method;
  if (resolved.method != nullptr) constructor->parameters = resolved.method->parameters;
  node->type = JavaType::of(declared);
  node->declared = declared;
  node->method = constructor;
  return node;
}

const Node* CallTyper::placeAccess(const ast::Expression& syntax) {
  const Node* target = names_.place(syntax.operands[0], true);
  const AccessMode mode = accessModeNamed(syntax.word.text, false).value();
  Node* node = make(Kind::Access, syntax.span,
                    mode.givesBoolean() ? JavaType::of(Type::Boolean) : target->type, {target});
  node->access = mode;
  for (std::size_t i = 1; i < syntax.operands.size(); ++i)
    node->children.push_back(subtrees_.initial(syntax.operands[i], target->type));
  return node;
}

const Node* CallTyper::handleAccess(const Node* handle, const ast::Expression& syntax, AccessMode mode) {
  const JavaType type = mode.givesBoolean()                  ? JavaType::of(Type::Boolean)
                        : mode.kind == AccessMode::Kind::Set ? JavaType{}
                                                             : JavaType::of(world_.object());
  Node* node = make(Kind::HandleAccess, syntax.span, type, {handle});
  node->access = mode;
  for (const ast::Expression& operand : syntax.operands) node->children.push_back(subtrees_.value(operand));
  return node;
}

}  // namespace jmm::frontend
