#include "frontend/java/semantics/typing/lambda_typer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Syntax = ast::Expression::Kind;
using Form = ast::Statement::Kind;

/// Whether the first `return` has a value; nothing if there is none.
std::optional<bool> returnsValue(const ast::Statement& statement) {
  if (statement.kind == Form::Return) return !statement.expressions.empty();
  for (const ast::Statement& child : statement.children) {
    if (const auto found = returnsValue(child)) return found;
  }
  return std::nullopt;
}

}  // namespace

const Node* LambdaTyper::function(const ast::Expression& syntax, const JavaType* target) {
  const Span& span = syntax.span;
  if (target != nullptr && target->declared != nullptr && target->declared->isUnmodelled) {
    throw NotSupported(span, target->declared->binaryName);
  }
  Method* implemented =
      target != nullptr && target->declared != nullptr ? world_.functionalMethod(target->declared) : nullptr;
  if (implemented == nullptr)
    throw InputError(span, "a lambda or a method reference needs a functional interface as its type");

  Meaning qualifier;
  if (syntax.kind == Syntax::Reference && syntax.target->kind != Syntax::Type &&
      syntax.target->kind != Syntax::Super) {
    qualifier = names_.meaning(*syntax.target);
    if (qualifier.value == nullptr && qualifier.declared == nullptr) names_.throwUnknown(*syntax.target);
  }
  Class* declared = world_.declare(nullptr, scopes_.method()->owner, scopes_.current(), "$Lambda");
  declared->isLambda = declared->isLocal = true;
  declared->interfaces = {*target};
  world_.listAncestors(declared);
  declared->stage = Class::Stage::Complete;
  if (!scopes_.method()->isStatic) {
    declared->outerClass = scopes_.method()->owner;
    declared->outer = world_.addHiddenField(declared, "this$0", world_.ownType(declared->outerClass));
  }
  Method* method = world_.addMethod(declared, implemented->name, Method::Role::Ordinary, span);
  const Bindings bindings = world_.bindingsOf(*target, implemented->owner);
  for (const JavaType& parameter : implemented->parameters)
    method->parameters.push_back(substitute(parameter, bindings));
  method->result = substitute(implemented->result, bindings);
  method->hasSignature = true;
  method->slots = 1;
  if (syntax.kind == Syntax::Lambda) declared->staticHost = scopes_.lexicalClass();

  Node* node = make(Kind::New, span, *target);
  node->declared = declared;
  Field* bound = nullptr;
  if (qualifier.value != nullptr) {
    bound = world_.addHiddenField(declared, "receiver", qualifier.value->type);
    node->hidden.emplace_back(bound, qualifier.value);
    node->checksFirstHidden = true;
  }
  {
    const auto inside = scopes_.enter(method);
    const auto exits = statements_.hideExits();
    method->body = syntax.kind == Syntax::Lambda
                       ? lambdaBody(syntax, method)
                       : guarded(span, [&] { return referenceBody(syntax, method, qualifier, bound); });
  }
  scopes_.addHidden(node, declared, nullptr, false);
  return node;
}

bool LambdaTyper::givesValue(const ast::Expression& syntax, const JavaType& target) {
  if (syntax.statement) {
    const auto& statements = syntax.statement->children;
    return returnsValue(*syntax.statement)
        .value_or(!statements.empty() && statements.back().kind == Form::Throw);
  }
  if (syntax.kind == Syntax::Lambda && syntax.target->kind != Syntax::Call) return true;
  if (const auto known = world_.voidBodies.find(&syntax); known != world_.voidBodies.end())
    return !known->second;
  const Restore count(scopes_.lexicalClass()->anonymousCount);
  bool isVoid = false;
  try {
    function(syntax, &target);
  } catch (const InputError&) {
    isVoid = true;  // A real fault in the body comes up again when it is typed for the other interface.
  }
  world_.voidBodies[&syntax] = isVoid;
  return !isVoid;
}

const Node* LambdaTyper::lambdaBody(const ast::Expression& syntax, Method* method) {
  if (syntax.parameters.size() != method->parameters.size()) {
    throw InputError(syntax.span,
                     fmt::format("this lambda must take {} parameters", method->parameters.size()));
  }
  for (std::size_t i = 0; i < syntax.parameters.size(); ++i) {
    const ast::Parameter& parameter = syntax.parameters[i];
    const JavaType type = parameter.type ? scopes_.resolve(*parameter.type) : method->parameters[i];
    if (type.representation != method->parameters[i].representation) {
      throw InputError(parameter.name.span,
                       fmt::format("this parameter must have type {}", describe(method->parameters[i])));
    }
    scopes_.declare(parameter.name, type, true);
  }
  if (syntax.statement) return statements_.nested(*syntax.statement);
  return guarded(syntax.span, [&] {
    if (method->result.isVoid()) return expressions_.expression(*syntax.target);
    return statements_.returning(expressions_.expression(*syntax.target, &method->result), syntax.span);
  });
}

const Node* LambdaTyper::referenceBody(const ast::Expression& syntax, Method* method,
                                       const Meaning& qualifier, Field* bound) {
  const Span& span = syntax.span;
  const ast::Expression& left = *syntax.target;
  Invocation invocation{.name = syntax.word, .expected = &method->result};
  for (const JavaType& type : method->parameters)
    invocation.arguments.push_back({nullptr, scopes_.read(scopes_.temporary(type), span)});
  const Node* receiver = bound != nullptr ? scopes_.access(bound, scopes_.self(span), span) : nullptr;
  if (left.kind == Syntax::Super) {
    receiver = names_.superReceiver(left, invocation.receiver);
  } else {
    invocation.receiver = receiver != nullptr         ? receiver->type
                          : left.kind == Syntax::Type ? scopes_.resolve(*left.type)
                                                      : JavaType::of(qualifier.declared);
  }
  const Node* result = nullptr;
  if (syntax.word.text == "new" && invocation.receiver.isArray() && invocation.arguments.size() == 1) {
    result = make(Kind::NewArray, span, invocation.receiver,
                  {conversions_.coerce(invocation.arguments[0].node, JavaType::of(Type::Int))});
  } else if (syntax.word.text == "new") {
    invocation.diamond = invocation.receiver.arguments.empty();
    invocation.name.text = describe(invocation.receiver);
    result = calls_.instantiate(invocation, nullptr, nullptr, span);
  } else {
    invocation.candidates = names_.methodsOf(invocation.receiver, syntax.word);
    const auto isStaticMatch = [&](Method* candidate) {
      return candidate->isStatic && (overloads_.applies(candidate, invocation, Phase::Unchecked, false) ||
                                     overloads_.applies(candidate, invocation, Phase::Unchecked, true));
    };
    if (receiver == nullptr && !invocation.arguments.empty() &&
        std::none_of(invocation.candidates.begin(), invocation.candidates.end(), isStaticMatch)) {
      receiver = conversions_.coerce(invocation.arguments[0].node, invocation.receiver);
      invocation.receiver = world_.asSupertype(receiver->type, world_.classOf(invocation.receiver))
                                .value_or(invocation.receiver);
      invocation.arguments.erase(invocation.arguments.begin());
    }
    result = calls_.finishCall(receiver, invocation, span, left.kind != Syntax::Super);
  }
  return method->result.isVoid() ? result : statements_.returning(result, span);
}

}  // namespace jmm::frontend
