// Operators, and the folding of constant expressions.

#include <fmt/format.h>

#include "core/program/java_text.hpp"
#include "frontend/java/semantics/typer.hpp"

namespace jmm::frontend {
namespace {

using Syntax = ast::Expression::Kind;

bool isNumeric(std::optional<Type> type) { return type && *type != Type::Boolean; }
bool isIntegral(std::optional<Type> type) { return isNumeric(type) && !isFloating(*type); }
Type promoted(Type a, Type b = Type::Int) { return std::max({a, b, Type::Int}); }

std::optional<std::string> constantText(const Node& node) {
  if (node.kind == Node::Kind::String) return node.text;
  if (node.kind != Node::Kind::Constant || !node.type.isPrimitive()) return std::nullopt;
  return printValue(node.type.representation, node.value);
}

}  // namespace

const Node* Typer::value(const ast::Expression& syntax, const JavaType* expected) {
  const Node* node = expression(syntax, expected);
  if (node->type.isVoid()) throw InputError(syntax.span, "this gives no value");
  return node;
}

const Node* Typer::condition(const ast::Expression& syntax) {
  const JavaType boolean = JavaType::of(Type::Boolean);
  return coerce(value(syntax, &boolean), boolean);
}

const Node* Typer::initial(const ast::Expression& syntax, const JavaType& type) {
  if (syntax.kind != Syntax::Elements) return coerce(value(syntax, &type), type);
  if (!type.isArray()) throw InputError(syntax.span, fmt::format("{} is not an array type", describe(type)));
  Node* node = make(Kind::Elements, syntax.span, type);
  for (const ast::Expression& element : syntax.operands)
    node->children.push_back(initial(element, type.element()));
  return node;
}

const Node* Typer::expression(const ast::Expression& syntax, const JavaType* expected) {
  world_.deadline.check();
  const Span& span = syntax.span;
  switch (syntax.kind) {
    case Syntax::Primitive: return constant(syntax.primitive, syntax.value, span);
    case Syntax::String: return text(syntax.word.text, span);
    case Syntax::Null: return constant(Type::Reference, 0, span);
    case Syntax::Name:
    case Syntax::Select: {
      const Meaning found = meaning(syntax);
      if (found.value == nullptr) throwUnknown(syntax);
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
          {node.field->isStatic ? node.children[0] : callOn(node.children[0], "getClass", {}, span), copy});
    }
    case Syntax::This: {
      Class* owner = syntax.target ? meaning(*syntax.target).declared : lexicalClass();
      if (owner == nullptr) throwUnknown(*syntax.target);
      return enclosing(owner, span, "this");
    }
    case Syntax::ClassLiteral: {
      const JavaType type = world_.resolve(*syntax.type, frame_.scope);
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
    case Syntax::Call: return call(syntax, expected);
    case Syntax::New: return creation(syntax, expected);
    case Syntax::NewArray: return newArray(syntax);
    case Syntax::Prefix: return syntax.word.text.size() == 2 ? modify(syntax) : prefix(syntax);
    case Syntax::Postfix: return modify(syntax);
    case Syntax::Chain: return chain(syntax);
    case Syntax::InstanceOf: return instanceOf(value(*syntax.target), *syntax.type, syntax.word, span);
    case Syntax::Conditional: return conditional(syntax, expected);
    case Syntax::Assignment: {
      if (syntax.word.text != "=") return modify(syntax);
      const Node* target = place(*syntax.target, false);
      return assign(target, initial(syntax.operands[0], target->type), span);
    }
    case Syntax::Cast: {
      const JavaType type = world_.resolve(*syntax.type, frame_.scope);
      const Node* operand = value(*syntax.target, &type);
      if (operand->kind != Kind::HandleAccess || operand->access.givesBoolean())
        return cast(operand, type, span);
      Node* typed = world_.make(*operand);  // JLS 15.12.3: the cast is the call's result type.
      typed->type = type;
      return typed;
    }
    case Syntax::Lambda:
    case Syntax::Reference: return function(syntax, expected);
    case Syntax::Switch: return switchBlock(*syntax.statement, true, expected);
    case Syntax::Super:
    case Syntax::Type:
    case Syntax::Elements: break;
  }
  throw InputError(span, "an expression is expected here");
}

const Node* Typer::compute(Op op, Type type, const Node* left, const Node* right, const Span& span,
                           bool swapped) {
  const Type result = isComparison(op) ? Type::Boolean : type;
  const bool divides = (op == Op::Div || op == Op::Rem) && !isFloating(type);
  if (left->kind == Kind::Constant && right->kind == Kind::Constant && !(divides && right->value == 0)) {
    if (swapped) std::swap(left, right);
    return constant(result, evaluate(op, type, left->value, right->value), span);
  }
  Node* node = make(Kind::Binary, span, JavaType::of(result), {left, right});
  node->op = op;
  node->swapsOperands = swapped;
  return node;
}

const Node* Typer::concatenate(const Node* left, const Node* right) {
  const auto first = constantText(*left);
  const auto second = constantText(*right);
  constexpr std::size_t kLongestConstant = 65535;  // As in a class file.
  if (first && second && first->size() + second->size() <= kLongestConstant)
    return text(*first + *second, left->span);
  Node* node = make(Kind::Concatenate, left->span, JavaType::of(world_.string()),
                    left->kind == Kind::Concatenate ? left->children : Nodes{left});
  node->children.push_back(right);
  return node;
}

const Node* Typer::binary(const ast::Word& sign, const Node* left, const Node* right) {
  static const std::map<std::string, Op> kOps{
      {"+", Op::Add}, {"-", Op::Sub}, {"*", Op::Mul},  {"/", Op::Div},    {"%", Op::Rem}, {"&", Op::And},
      {"|", Op::Or},  {"^", Op::Xor}, {"<<", Op::Shl}, {">>", Op::Shr},   {"==", Op::Eq}, {"!=", Op::Ne},
      {"<", Op::Lt},  {">", Op::Lt},  {"<=", Op::Le},  {">>>", Op::Ushr}, {">=", Op::Le}};
  const Op op = kOps.at(sign.text);
  if (op == Op::Add && (left->type.declared == world_.string() || right->type.declared == world_.string())) {
    return concatenate(left, right);
  }
  std::optional<Type> a = world_.unboxed(left->type);
  std::optional<Type> b = world_.unboxed(right->type);
  const bool equality = op == Op::Eq || op == Op::Ne;
  if (equality && left->type.isReference() && right->type.isReference()) {
    if (right->type.kind != JavaType::Kind::Null && !converts(left->type, right->type, Phase::Unchecked)) {
      cast(left, right->type, sign.span);
    }
    return compute(op, Type::Reference, left, right, sign.span);
  }
  const auto isOpen = [&](const Node* node) {
    return node->type.kind == JavaType::Kind::Any || (equality && node->type.declared == world_.object());
  };
  if (equality && isOpen(left)) a = b;
  if (equality && isOpen(right)) b = a;
  const auto as = [&](const Node* node, Type type) { return convert(node, JavaType::of(type)); };
  const bool bitwise = op == Op::And || op == Op::Or || op == Op::Xor;
  if (a == Type::Boolean && b == Type::Boolean && (equality || bitwise)) {
    return compute(op, *a, as(left, *a), as(right, *a), sign.span);
  }
  const bool shifts = op == Op::Shl || op == Op::Shr || op == Op::Ushr;
  if (shifts || bitwise ? !isIntegral(a) || !isIntegral(b) : !isNumeric(a) || !isNumeric(b)) {
    throw InputError(sign.span, fmt::format("'{}' cannot be applied to {} and {}", sign.text,
                                            describe(left->type), describe(right->type)));
  }
  const Type type = shifts ? promoted(*a) : promoted(*a, *b);
  return compute(op, type, as(left, type), as(right, type), sign.span, sign.text == ">" || sign.text == ">=");
}

const Node* Typer::chain(const ast::Expression& syntax) {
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
    result = binary(syntax.operators[i - 1], result, value(syntax.operands[i]));
    if (i % kStep != 0 || constantText(*result)) continue;
    const Node* kept = read(temporary(result->type), syntax.span);
    steps.push_back(assign(kept, result, syntax.span));
    result = kept;
  }
  if (steps.empty()) return result;
  steps.push_back(result);
  return make(Kind::Block, syntax.span, result->type, std::move(steps));
}

const Node* Typer::prefix(const ast::Expression& syntax) {
  const Span& span = syntax.span;
  const char sign = syntax.word.text[0];
  if (sign == '!') {
    const Node* operand = condition(*syntax.target);
    if (operand->kind == Kind::Constant) return constant(Type::Boolean, operand->value ^ 1, span);
    return make(Kind::Not, span, operand->type, {operand});
  }
  const Node* operand = value(*syntax.target);
  const std::optional<Type> given = world_.unboxed(operand->type);
  if (sign == '~' ? !isIntegral(given) : !isNumeric(given)) {
    throw InputError(span, fmt::format("'{}' cannot be applied to {}", sign, describe(operand->type)));
  }
  const JavaType type = JavaType::of(promoted(*given));
  operand = convert(operand, type);
  if (sign == '+') return operand;
  const Node* minusOne = convert(constant(Type::Int, -1, span), type);
  if (sign == '-' && !isFloating(*given)) {
    return compute(Op::Sub, type.representation, constant(type.representation, 0, span), operand, span);
  }
  return compute(sign == '~' ? Op::Xor : Op::Mul, type.representation, operand, minusOne, span);
}

const Node* Typer::assign(const Node* target, const Node* assigned, const Span& span) {
  Node* node = make(Kind::Assign, span, target->type, {target, assigned});
  if (target->kind != Kind::Local) node->reread = findRead(*assigned, *target);
  return node;
}

/// `x += y`, `++x` and `x++`.
const Node* Typer::modify(const ast::Expression& syntax) {
  const Node* target = place(*syntax.target, true);
  Local* old = temporary(target->type);
  const std::string& sign = syntax.word.text;
  const bool steps = syntax.kind != Syntax::Assignment;
  if (steps && !isNumeric(world_.unboxed(target->type))) {
    throw InputError(syntax.span, fmt::format("'{}' cannot be applied to {}", sign, describe(target->type)));
  }
  const Node* result = binary({sign.substr(0, sign.size() - 1), syntax.word.span}, read(old, syntax.span),
                              steps ? constant(Type::Int, 1, syntax.span) : value(syntax.operands[0]));
  if (const auto primitive = world_.unboxed(target->type))
    result = cast(result, JavaType::of(*primitive), syntax.span);
  Node* node = make(Kind::Modify, syntax.span, target->type, {target, coerce(result, target->type)});
  node->slot = old->slot;
  node->givesOldValue = syntax.kind == Syntax::Postfix;
  return node;
}

const Node* Typer::conditional(const ast::Expression& syntax, const JavaType* expected) {
  const Node* test = condition(syntax.operands[0]);
  Nodes arms{value(syntax.operands[1], expected), value(syntax.operands[2], expected)};
  const JavaType type = unify(arms, expected);
  for (const Node*& arm : arms) arm = convert(arm, type);
  if (test->kind == Kind::Constant && constantText(*arms[0]) && constantText(*arms[1]))
    return arms[test->value != 0 ? 0 : 1];
  return make(Kind::If, syntax.span, type, {test, arms[0], arms[1]});
}

const Node* Typer::instanceOf(const Node* tested, const ast::TypeName& name, const ast::Word& binding,
                              const Span& span) {
  const JavaType type = world_.resolve(name, frame_.scope);
  if (!tested->type.isReference() || !type.isReference())
    throw InputError(span, "instanceof needs reference types");
  if (!binding.text.empty()) {
    Local* local = declare(binding, type, true);
    local->isPattern = true;
    tested = make(Kind::Assign, span, tested->type, {read(local, span), tested});
  }
  cast(tested, type, span);
  Node* node = make(Kind::InstanceOf, span, JavaType::of(Type::Boolean), {tested});
  node->declared = world_.classOf(type);
  return node;
}

const Node* Typer::newArray(const ast::Expression& syntax) {
  const JavaType type = world_.resolve(*syntax.type, frame_.scope);
  if (syntax.target) return initial(*syntax.target, type);
  Node* node = make(Kind::NewArray, syntax.span, type);
  for (const ast::Expression& length : syntax.operands)
    node->children.push_back(initial(length, JavaType::of(Type::Int)));
  return node;
}

}  // namespace jmm::frontend
