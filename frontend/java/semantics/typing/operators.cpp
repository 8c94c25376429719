#include "frontend/java/semantics/typing/operators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/program/java_text.hpp"

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;

bool isIntegral(std::optional<Type> type) { return isNumeric(type) && !isFloating(*type); }
Type promoted(Type a, Type b = Type::Int) { return std::max({a, b, Type::Int}); }

}  // namespace

std::optional<std::string> constantText(const Node& node) {
  if (node.kind == Node::Kind::String) return node.text;
  if (node.kind != Node::Kind::Constant || !node.type.isPrimitive()) return std::nullopt;
  return printValue(node.type.representation, node.value);
}

const Node* Operators::binary(const ast::Word& sign, const Node* left, const Node* right) {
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
    if (right->type.kind != JavaType::Kind::Null &&
        !conversions_.converts(left->type, right->type, Phase::Unchecked)) {
      conversions_.cast(left, right->type, sign.span);
    }
    return compute(op, Type::Reference, left, right, sign.span);
  }
  const auto isOpen = [&](const Node* node) {
    return node->type.kind == JavaType::Kind::Any || (equality && node->type.declared == world_.object());
  };
  if (equality && isOpen(left)) a = b;
  if (equality && isOpen(right)) b = a;
  const auto as = [&](const Node* node, Type type) { return conversions_.convert(node, JavaType::of(type)); };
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

const Node* Operators::prefix(char sign, const Node* operand, const Span& span) {
  if (sign == '!') {
    if (operand->kind == Kind::Constant) return constant(Type::Boolean, operand->value ^ 1, span);
    return make(Kind::Not, span, operand->type, {operand});
  }
  const std::optional<Type> given = world_.unboxed(operand->type);
  if (sign == '~' ? !isIntegral(given) : !isNumeric(given)) {
    throw InputError(span, fmt::format("'{}' cannot be applied to {}", sign, describe(operand->type)));
  }
  const JavaType type = JavaType::of(promoted(*given));
  operand = conversions_.convert(operand, type);
  if (sign == '+') return operand;
  const Node* minusOne = conversions_.convert(constant(Type::Int, -1, span), type);
  if (sign == '-' && !isFloating(*given)) {
    return compute(Op::Sub, type.representation, constant(type.representation, 0, span), operand, span);
  }
  return compute(sign == '~' ? Op::Xor : Op::Mul, type.representation, operand, minusOne, span);
}

const Node* Operators::compute(Op op, Type type, const Node* left, const Node* right, const Span& span,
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

const Node* Operators::concatenate(const Node* left, const Node* right) {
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

}  // namespace jmm::frontend
