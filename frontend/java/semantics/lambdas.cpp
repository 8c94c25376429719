// Lambdas and method references. Each is a class with one method.

#include <fmt/format.h>

#include "frontend/java/semantics/typer.hpp"

namespace jmm::frontend {
namespace {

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

/// Whether it suits an interface that returns something, such as `target`, better than one that does not.
bool Typer::givesValue(const ast::Expression& syntax, const JavaType& target) {
  if (syntax.statement) {
    const auto& statements = syntax.statement->children;
    return returnsValue(*syntax.statement)
        .value_or(!statements.empty() && statements.back().kind == Form::Throw);
  }
  if (syntax.kind == Syntax::Lambda && syntax.target->kind != Syntax::Call) return true;
  if (const auto known = world_.voidBodies.find(&syntax); known != world_.voidBodies.end())
    return !known->second;
  const Restore count(lexicalClass()->anonymousCount);
  bool isVoid = false;
  try {
    function(syntax, &target);
  } catch (const InputError&) {
    isVoid = true;  // A real fault in the body comes up again when it is typed for the other interface.
  }
  world_.voidBodies[&syntax] = isVoid;
  return !isVoid;
}

const Node* Typer::returning(const Node* result, const Span& span) {
  Method* method = frame_.method;
  if (result->type.isVoid()) throw InputError(result->span, "this gives no value");
  if (method->owner->isLambda && result->type.kind != JavaType::Kind::Null) {
    method->returned = world_.commonSupertype(method->returned.value_or(JavaType{JavaType::Kind::Null}),
                                              world_.boxed(result->type));
  }
  return make(Kind::Break, span, {}, {coerce(result, method->result)});
}

const Node* Typer::lambdaBody(const ast::Expression& syntax, Method* method) {
  if (syntax.parameters.size() != method->parameters.size()) {
    throw InputError(syntax.span,
                     fmt::format("this lambda must take {} parameters", method->parameters.size()));
  }
  for (std::size_t i = 0; i < syntax.parameters.size(); ++i) {
    const ast::Parameter& parameter = syntax.parameters[i];
    const JavaType type =
        parameter.type ? world_.resolve(*parameter.type, frame_.scope) : method->parameters[i];
    if (type.representation != method->parameters[i].representation) {
      throw InputError(parameter.name.span,
                       fmt::format("this parameter must have type {}", describe(method->parameters[i])));
    }
    declare(parameter.name, type, true);
  }
  if (syntax.statement) return nested(*syntax.statement);
  return guarded(syntax.span, [&] {
    if (method->result.isVoid()) return expression(*syntax.target);
    return returning(expression(*syntax.target, &method->result), syntax.span);
  });
}

/// `bound` holds the receiver of `value::method`.
const Node* Typer::referenceBody(const ast::Expression& syntax, Method* method, const Meaning& qualifier,
                                 Field* bound) {
  const Span& span = syntax.span;
  const ast::Expression& left = *syntax.target;
  Invocation invocation{.name = syntax.word, .expected = &method->result};
  for (const JavaType& type : method->parameters)
    invocation.arguments.push_back({nullptr, read(temporary(type), span)});
  const Node* receiver = bound != nullptr ? access(bound, self(span), span) : nullptr;
  if (left.kind == Syntax::Super) {
    receiver = superReceiver(left, invocation.receiver);
  } else {
    invocation.receiver = receiver != nullptr         ? receiver->type
                          : left.kind == Syntax::Type ? world_.resolve(*left.type, frame_.scope)
                                                      : JavaType::of(qualifier.declared);
  }
  const Node* result = nullptr;
  if (syntax.word.text == "new" && invocation.receiver.isArray() && invocation.arguments.size() == 1) {
    result = make(Kind::NewArray, span, invocation.receiver,
                  {coerce(invocation.arguments[0].node, JavaType::of(Type::Int))});
  } else if (syntax.word.text == "new") {
    invocation.diamond = invocation.receiver.arguments.empty();
    invocation.name.text = describe(invocation.receiver);
    result = instantiate(invocation, nullptr, nullptr, span);
  } else {
    invocation.candidates = methodsOf(invocation.receiver, syntax.word);
    const auto isStaticMatch = [&](Method* candidate) {
      return candidate->isStatic && (applies(candidate, invocation, Phase::Unchecked, false) ||
                                     applies(candidate, invocation, Phase::Unchecked, true));
    };
    if (receiver == nullptr && !invocation.arguments.empty() &&
        std::none_of(invocation.candidates.begin(), invocation.candidates.end(), isStaticMatch)) {
      receiver = coerce(invocation.arguments[0].node, invocation.receiver);
      invocation.receiver = world_.asSupertype(receiver->type, world_.classOf(invocation.receiver))
                                .value_or(invocation.receiver);
      invocation.arguments.erase(invocation.arguments.begin());
    }
    result = finishCall(receiver, invocation, span, left.kind != Syntax::Super);
  }
  return method->result.isVoid() ? result : returning(result, span);
}

const Node* Typer::function(const ast::Expression& syntax, const JavaType* target) {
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
    qualifier = meaning(*syntax.target);
    if (qualifier.value == nullptr && qualifier.declared == nullptr) throwUnknown(*syntax.target);
  }
  Class* declared = world_.declare(nullptr, frame_.method->owner, frame_.scope, "$Lambda");
  declared->isLambda = declared->isLocal = true;
  declared->interfaces = {*target};
  world_.listAncestors(declared);
  declared->stage = Class::Stage::Complete;
  if (!frame_.method->isStatic) {
    declared->outerClass = frame_.method->owner;
    declared->outer = world_.addHiddenField(declared, "this$0", world_.ownType(declared->outerClass));
  }
  Method* method = world_.addMethod(declared, implemented->name, Method::Role::Ordinary, span);
  const Bindings bindings = world_.bindingsOf(*target, implemented->owner);
  for (const JavaType& parameter : implemented->parameters)
    method->parameters.push_back(substitute(parameter, bindings));
  method->result = substitute(implemented->result, bindings);
  method->hasSignature = true;
  method->slots = 1;
  if (syntax.kind == Syntax::Lambda) declared->staticHost = lexicalClass();

  Node* node = make(Kind::New, span, *target);
  node->declared = declared;
  Field* bound = nullptr;
  if (qualifier.value != nullptr) {
    bound = world_.addHiddenField(declared, "receiver", qualifier.value->type);
    node->hidden.emplace_back(bound, qualifier.value);
    node->checksFirstHidden = true;
  }
  {
    const Restore outer(frame_, Frame{method, declared->scope});
    method->body = syntax.kind == Syntax::Lambda
                       ? lambdaBody(syntax, method)
                       : guarded(span, [&] { return referenceBody(syntax, method, qualifier, bound); });
  }
  addHidden(node, declared, nullptr, false);
  return node;
}

}  // namespace jmm::frontend
