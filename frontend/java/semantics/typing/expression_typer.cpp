#include "frontend/java/semantics/typing/expression_typer.hpp"

#include <fmt/format.h>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Syntax = ast::Expression::Kind;

}  // namespace

const Node* ExpressionTyper::expression(const ast::Expression& syntax, const JavaType* expected) {
  world_.deadline.check();
  const Span& span = syntax.span;
  switch (syntax.kind) {
    case Syntax::Primitive: return constant(syntax.primitive, syntax.value, span);
    case Syntax::String: return text(syntax.word.text, span);
    case Syntax::Null: return constant(Type::Reference, 0, span);
    case Syntax::Name:
    case Syntax::Select: {
      const Meaning found = names_.meaning(syntax);
      if (found.value == nullptr) names_.throwUnknown(syntax);
      const Node& node = *found.value;
      const Node* known = node.local != nullptr   ? node.local->constant
                          : node.field != nullptr ? world_.constantOf(node.field)
                                                  : nullptr;
      if (known == nullptr) return found.value;
      Node* copy = world_.make(*known);
      copy->span = span;
      const bool bare = node.children.empty() || syntax.kind == Syntax::Name;
      if (bare) return copy;
      // javac inlines the value here too, after a test for null.
      return make(
          Kind::Block, span, copy->type,
          {node.field->isStatic ? node.children[0] : calls_.callOn(node.children[0], "getClass", {}, span),
           copy});
    }
    case Syntax::This: {
      Class* owner = syntax.target ? names_.meaning(*syntax.target).declared : scopes_.lexicalClass();
      if (owner == nullptr) names_.throwUnknown(*syntax.target);
      return scopes_.enclosing(owner, span, "this");
    }
    case Syntax::ClassLiteral: {
      const JavaType type = scopes_.resolve(*syntax.type);
      Node* node = make(Kind::ClassLiteral, span, JavaType::of(world_.library("java.lang.Class")));
      if (!type.isVoid()) node->type.arguments = {world_.boxed(type)};
      node->declared = world_.classOf(type);
      return node;
    }
    case Syntax::Index: {
      const Node* array = value(*syntax.target);
      if (!array->type.isArray())
        throw InputError(span, fmt::format("{} is not an array type", describe(array->type)));
      return make(Kind::Element, span, array->type.element(),
                  {array, initial(syntax.operands[0], JavaType::of(Type::Int))});
    }
    case Syntax::Call: return calls_.call(syntax, expected);
    case Syntax::New: return calls_.creation(syntax, expected);
    case Syntax::NewArray: return newArray(syntax);
    case Syntax::Prefix: {
      if (syntax.word.text.size() == 2) return modify(syntax);
      const char sign = syntax.word.text[0];
      return operators_.prefix(sign, sign == '!' ? condition(*syntax.target) : value(*syntax.target), span);
    }
    case Syntax::Postfix: return modify(syntax);
    case Syntax::Chain: return chain(syntax);
    case Syntax::InstanceOf: return instanceOf(value(*syntax.target), *syntax.type, syntax.word, span);
    case Syntax::Conditional: return conditional(syntax, expected);
    case Syntax::Assignment: {
      if (syntax.word.text != "=") return modify(syntax);
      const Node* target = names_.place(*syntax.target, false);
      return assign(target, initial(syntax.operands[0], target->type), span);
    }
    case Syntax::Cast: {
      const JavaType type = scopes_.resolve(*syntax.type);
      const Node* operand = value(*syntax.target, &type);
      if (operand->kind != Kind::HandleAccess || operand->access.givesBoolean())
        return conversions_.cast(operand, type, span);
      Node* typed = world_.make(*operand);  // JLS 15.12.3: the cast is the call's result type.
      typed->type = type;
      return typed;
    }
    case Syntax::Lambda:
    case Syntax::Reference: return subtrees_.function(syntax, expected);
    case Syntax::Switch: return subtrees_.switchBlock(*syntax.statement, true, expected);
    case Syntax::Super:
    case Syntax::Type:
    case Syntax::Elements: break;
  }
  throw InputError(span, "an expression is expected here");
}

const Node* ExpressionTyper::value(const ast::Expression& syntax, const JavaType* expected) {
  const Node* node = expression(syntax, expected);
  if (node->type.isVoid()) throw InputError(syntax.span, "this gives no value");
  return node;
}

const Node* ExpressionTyper::condition(const ast::Expression& syntax) {
  const JavaType boolean = JavaType::of(Type::Boolean);
  return conversions_.coerce(value(syntax, &boolean), boolean);
}

const Node* ExpressionTyper::initial(const ast::Expression& syntax, const JavaType& type) {
  if (syntax.kind != Syntax::Elements) return conversions_.coerce(value(syntax, &type), type);
  if (!type.isArray()) throw InputError(syntax.span, fmt::format("{} is not an array type", describe(type)));
  Node* node = make(Kind::Elements, syntax.span, type);
  for (const ast::Expression& element : syntax.operands)
    node->children.push_back(initial(element, type.element()));
  return node;
}

const Node* ExpressionTyper::chain(const ast::Expression& syntax) {
  const std::string& first = syntax.operators[0].text;
  if (first == "&&" || first == "||") {
    Node* node = make(first == "&&" ? Kind::And : Kind::Or, syntax.span, JavaType::of(Type::Boolean));
    Value folded = first == "&&" ? 1 : 0;
    bool isConstant = true;
    for (const ast::Expression& operand : syntax.operands) {
      const Node* typed = node->children.emplace_back(condition(operand));
      isConstant = isConstant && typed->kind == Kind::Constant;
      folded = first == "&&" ? folded & typed->value : folded | typed->value;
    }
    return isConstant ? constant(Type::Boolean, folded, syntax.span) : node;
  }
  // A long chain is cut into steps through a temporary, which keeps the tree shallow.
  constexpr std::size_t kStep = 8;
  Nodes steps;
  const Node* result = value(syntax.operands[0]);
  for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
    result = operators_.binary(syntax.operators[i - 1], result, value(syntax.operands[i]));
    if (i % kStep != 0 || constantText(*result)) continue;
    const Node* kept = scopes_.read(scopes_.temporary(result->type), syntax.span);
    steps.push_back(assign(kept, result, syntax.span));
    result = kept;
  }
  if (steps.empty()) return result;
  steps.push_back(result);
  return make(Kind::Block, syntax.span, result->type, std::move(steps));
}

const Node* ExpressionTyper::modify(const ast::Expression& syntax) {
  const Node* target = names_.place(*syntax.target, true);
  Local* old = scopes_.temporary(target->type);
  const std::string& sign = syntax.word.text;
  const bool steps = syntax.kind != Syntax::Assignment;
  if (steps && !isNumeric(world_.unboxed(target->type))) {
    throw InputError(syntax.span, fmt::format("'{}' cannot be applied to {}", sign, describe(target->type)));
  }
  const Node* result =
      operators_.binary({sign.substr(0, sign.size() - 1), syntax.word.span}, scopes_.read(old, syntax.span),
                        steps ? constant(Type::Int, 1, syntax.span) : value(syntax.operands[0]));
  if (const auto primitive = world_.unboxed(target->type))
    result = conversions_.cast(result, JavaType::of(*primitive), syntax.span);
  Node* node =
      make(Kind::Modify, syntax.span, target->type, {target, conversions_.coerce(result, target->type)});
  node->slot = old->slot;
  node->givesOldValue = syntax.kind == Syntax::Postfix;
  return node;
}

const Node* ExpressionTyper::conditional(const ast::Expression& syntax, const JavaType* expected) {
  const Node* test = condition(syntax.operands[0]);
  Nodes arms{value(syntax.operands[1], expected), value(syntax.operands[2], expected)};
  const JavaType type = conversions_.unify(arms, expected);
  for (const Node*& arm : arms) arm = conversions_.convert(arm, type);
  if (test->kind == Kind::Constant && constantText(*arms[0]) && constantText(*arms[1]))
    return arms[test->value != 0 ? 0 : 1];
  return make(Kind::If, syntax.span, type, {test, arms[0], arms[1]});
}

const Node* ExpressionTyper::instanceOf(const Node* tested, const ast::TypeName& name,
                                        const ast::Word& binding, const Span& span) {
  if (binding.text == "(") throw NotSupported(binding.span, "a record pattern");
  const JavaType type = scopes_.resolve(name);
  if (!tested->type.isReference() || !type.isReference())
    throw InputError(span, "instanceof needs reference types");
  if (!binding.text.empty()) {
    Local* local = scopes_.declare(binding, type, true);
    local->isPattern = true;
    tested = make(Kind::Assign, span, tested->type, {scopes_.read(local, span), tested});
  }
  conversions_.cast(tested, type, span);
  Node* node = make(Kind::InstanceOf, span, JavaType::of(Type::Boolean), {tested});
  node->declared = world_.classOf(type);
  return node;
}

const Node* ExpressionTyper::newArray(const ast::Expression& syntax) {
  const JavaType type = scopes_.resolve(*syntax.type);
  if (syntax.target) return initial(*syntax.target, type);
  Node* node = make(Kind::NewArray, syntax.span, type);
  for (const ast::Expression& length : syntax.operands)
    node->children.push_back(initial(length, JavaType::of(Type::Int)));
  return node;
}

}  // namespace jmm::frontend
