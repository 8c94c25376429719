#include "frontend/java/semantics/typing/overloads.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Syntax = ast::Expression::Kind;
using TypeKind = JavaType::Kind;

const JavaType& parameterAt(const Method& method, std::size_t position, bool spread) {
  return spread && position + 1 >= method.parameters.size() ? method.parameters.back().element()
                                                            : method.parameters[position];
}

}  // namespace

std::vector<Argument> Overloads::arguments(const ast::Expression& syntax, const Invocation& invocation) {
  Method* only = nullptr;
  int possible = 0;
  for (Method* method : invocation.candidates) {
    if (method->isVariadic || method->parameters.size() != syntax.operands.size()) continue;
    only = ++possible == 1 ? method : nullptr;
  }
  Bindings bindings = only != nullptr ? world_.bindingsOf(invocation.receiver, only->owner) : Bindings{};
  if (only != nullptr) {
    for (TypeVariable* variable : only->typeParameters) bindings[variable] = {TypeKind::Any};
  }
  std::vector<Argument> result;
  for (const ast::Expression& operand : syntax.operands) {
    const bool waits = operand.kind == Syntax::Lambda || operand.kind == Syntax::Reference;
    const JavaType expected =
        only != nullptr ? substitute(only->parameters[result.size()], bindings) : JavaType{};
    result.push_back(
        {&operand, waits ? nullptr : subtrees_.value(operand, only != nullptr ? &expected : nullptr)});
  }
  return result;
}

bool Overloads::applies(Method* method, const Invocation& invocation, Phase phase, bool spread) {
  const std::size_t count = invocation.arguments.size();
  if (spread ? !method->isVariadic || count + 1 < method->parameters.size()
             : count != method->parameters.size())
    return false;
  const Bindings bindings = world_.bindingsOf(invocation.receiver, method->owner);
  for (std::size_t i = 0; i < count; ++i) {
    if (!fits(invocation.arguments[i], substitute(parameterAt(*method, i, spread), bindings), phase))
      return false;
  }
  return true;
}

std::pair<Method*, bool> Overloads::choose(const Invocation& invocation) {
  const ast::Word& name = invocation.name;
  const bool fromUser = !scopes_.method()->owner->isLibrary;
  for (const auto& attempt : {std::pair(Phase::Strict, false),
                              {Phase::Boxing, false},
                              {Phase::Variadic, true},
                              {Phase::Unchecked, false},
                              {Phase::Unchecked, true}}) {
    const bool spread = attempt.second;
    std::vector<Method*> applicable;
    for (Method* method : invocation.candidates) {
      if (fromUser && method->owner->isLibrary && method->visibility != Visibility::Open) continue;
      if (applies(method, invocation, attempt.first, spread)) applicable.push_back(method);
    }
    for (Method* method : applicable) {
      const auto beats = [&](Method* other) {
        return other == method || moreSpecific(method, other, invocation, spread);
      };
      if (std::all_of(applicable.begin(), applicable.end(), beats)) return {method, spread};
    }
    if (applicable.empty()) continue;
    if (attempt.first == Phase::Unchecked)
      throw NotSupported(name.span, "inferring the types of this call's arguments");
    throw InputError(name.span, fmt::format("the call of '{}' is ambiguous", name.text));
  }
  std::vector<std::string> types;
  for (const Argument& argument : invocation.arguments) {
    types.push_back(argument.node != nullptr ? describe(argument.node->type) : "lambda");
  }
  const std::string call = fmt::format("{}({})", name.text, fmt::join(types, ", "));
  const Method* any = invocation.candidates.front();
  if (any->owner->isLibrary) {
    throw NotSupported(name.span, (any->name == "<init>" ? "new " : any->owner->shownName() + ".") + call);
  }
  throw InputError(name.span,
                   fmt::format("cannot find {} {}", any->name == "<init>" ? "constructor" : "method", call));
}

Resolved Overloads::resolve(const Invocation& invocation) {
  const std::pair<Method*, bool> chosen = choose(invocation);
  Method* method = chosen.first;
  const bool spread = chosen.second;
  names_.checkVisible(method->visibility, method->owner, invocation.name);
  Bindings open;
  for (std::size_t i = 0; i < method->typeParameters.size(); ++i) {
    open[method->typeParameters[i]] =
        i < invocation.typeArguments.size() ? invocation.typeArguments[i] : JavaType{};
  }
  const Bindings fixed =
      invocation.diamond ? Bindings{} : world_.bindingsOf(invocation.receiver, method->owner);
  if (invocation.diamond) {
    for (TypeVariable* variable : method->owner->typeParameters) open[variable] = {};
  }
  const auto instantiated = [&](const JavaType& type) {
    Bindings all = fixed;
    for (const auto& [variable, bound] : open)
      all[variable] = bound.isVoid() ? JavaType{TypeKind::Any} : bound;
    return substitute(type, all);
  };
  const JavaType result = method->name != "<init>" ? method->result
                          : invocation.diamond     ? world_.ownType(method->owner)
                                                   : invocation.receiver;
  const std::vector<Argument>& given = invocation.arguments;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i].node != nullptr) infer(parameterAt(*method, i, spread), given[i].node->type, open);
  }
  if (invocation.expected != nullptr && invocation.expected->isReference() &&
      invocation.expected->declared != world_.object()) {
    infer(result, *invocation.expected, open, false);
  }
  Resolved resolved{method};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const JavaType& parameter = parameterAt(*method, i, spread);
    const JavaType type = instantiated(parameter);
    const Node* node = given[i].node != nullptr ? given[i].node : subtrees_.function(*given[i].syntax, &type);
    if (given[i].node == nullptr && parameter.declared != nullptr) {
      const Method* lambda = node->declared->methods.begin()->second;
      const Method* implemented = world_.functionalMethod(parameter.declared);
      const JavaType returns =
          substitute(implemented->result, world_.bindingsOf(parameter, implemented->owner));
      if (lambda->returned) infer(returns, *lambda->returned, open, false);
    }
    resolved.arguments.push_back(conversions_.convert(node, type));
  }
  if (spread) {
    const auto rest = resolved.arguments.begin() + static_cast<std::ptrdiff_t>(method->parameters.size() - 1);
    const Node* packed = make(Kind::Elements, invocation.name.span, instantiated(method->parameters.back()),
                              Nodes(rest, resolved.arguments.end()));
    resolved.arguments.erase(rest, resolved.arguments.end());
    resolved.arguments.push_back(packed);
  }
  resolved.result = method->name == "<init>" && !invocation.diamond ? result : instantiated(result);
  return resolved;
}

bool Overloads::fits(const Argument& argument, const JavaType& parameter, Phase phase) {
  if (argument.node != nullptr) return conversions_.converts(argument.node->type, parameter, phase);
  if (parameter.kind != TypeKind::Class) return false;
  if (parameter.declared->isUnmodelled) return phase == Phase::Unchecked;
  const Method* method = world_.functionalMethod(parameter.declared);
  return method != nullptr && (argument.syntax->kind == Syntax::Reference ||
                               argument.syntax->parameters.size() == method->parameters.size());
}

bool Overloads::moreSpecific(Method* a, Method* b, const Invocation& invocation, bool spread) {
  const std::size_t count =
      std::max({invocation.arguments.size(), a->parameters.size(), b->parameters.size()});
  for (std::size_t i = 0; i < count; ++i) {
    const JavaType& first = parameterAt(*a, i, spread);
    const JavaType& second = parameterAt(*b, i, spread);
    if (conversions_.converts(first, second, Phase::Strict)) continue;
    if (i >= invocation.arguments.size() || invocation.arguments[i].node != nullptr) return false;
    // Between Runnable and Callable, the lambda's body decides.
    const Method* mine = world_.functionalMethod(first.declared);
    const Method* other = world_.functionalMethod(second.declared);
    if (mine == nullptr || other == nullptr) return false;
    if (mine->result.isVoid() == other->result.isVoid()) {
      if (mine->result.isPrimitive() && !other->result.isPrimitive()) return false;
    } else if (subtrees_.givesValue(*invocation.arguments[i].syntax,
                                    mine->result.isVoid() ? second : first) == mine->result.isVoid()) {
      return false;
    }
  }
  return true;
}

void Overloads::infer(const JavaType& pattern, const JavaType& actual, Bindings& bindings, bool widen) {
  if (actual.isVoid() || actual.kind == TypeKind::Null || actual.kind == TypeKind::Any) return;
  if (const auto bound = bindings.find(pattern.variable); bound != bindings.end()) {
    const JavaType type = world_.boxed(actual);
    if (bound->second.isVoid()) {
      bound->second = type;
    } else if (widen) {
      bound->second = world_.commonSupertype(bound->second, type);
    }
  } else if (pattern.isArray() && actual.isArray()) {
    infer(pattern.element(), actual.element(), bindings, widen);
  } else if (pattern.kind == TypeKind::Class && !pattern.arguments.empty()) {
    std::optional<JavaType> left = pattern;
    std::optional<JavaType> right = world_.asSupertype(actual, pattern.declared);
    if (!right && actual.kind == TypeKind::Class) {
      left = world_.asSupertype(pattern, actual.declared);
      right = actual;
    }
    for (std::size_t i = 0; left && right && i < std::min(left->arguments.size(), right->arguments.size());
         ++i) {
      infer(left->arguments[i], right->arguments[i], bindings, false);
    }
  }
}

}  // namespace jmm::frontend
