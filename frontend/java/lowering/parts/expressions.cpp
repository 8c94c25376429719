#include "frontend/java/lowering/parts/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;

/// Bounds the stack that nesting and inlined calls take together.
constexpr int kMaxDepth = 2500;

/// Whether evaluating it when Java would not does no harm in the epilogue.
bool isHarmless(const Node& node) {
  const bool simple = node.kind == Kind::Constant || node.kind == Kind::Local || node.kind == Kind::Not ||
                      node.kind == Kind::And || node.kind == Kind::Or ||
                      (node.kind == Kind::Binary && node.op != Op::Div && node.op != Op::Rem) ||
                      (node.kind == Kind::Convert && node[0].type.isPrimitive()) ||
                      (node.kind == Kind::Field && node.field->owner->isTop());
  return simple && std::all_of(node.children.begin(), node.children.end(),
                               [](const Node* child) { return isHarmless(*child); });
}

}  // namespace

Term Expressions::evaluate(const Node& node) {
  if (!flow_.live()) return {};
  if (++steps_ % 1024 == 0) pass_.bounds.deadline.check();
  const Restore depth(depth_, depth_ + 1);
  const bool isUsers = node.span.file != nullptr && !node.span.file->builtIn;
  const Restore span(flow_.span, isUsers ? node.span : flow_.span);
  if (depth_ > kMaxDepth) {
    exits_.cut(fmt::format("the calls at {} nest deeper than can be followed", here(flow_.span)), false);
    return {};
  }
  const Term result = evaluateKind(node);
  // These may have a narrower type than their erasure.
  if (isUsers && (node.kind == Kind::Call || node.kind == Kind::Field || node.kind == Kind::Block))
    exits_.cutIfPolluted(result, node.type);
  return flow_.live() ? result : Term{};
}

void Expressions::test(const Node& condition, bool when, Junction& to) {
  if (!flow_.live()) return;
  const bool isUsers = condition.span.file != nullptr && !condition.span.file->builtIn;
  const Restore span(flow_.span, isUsers ? condition.span : flow_.span);
  const Restore depth(depth_, depth_ + 1);
  if (condition.kind == Kind::Not) {
    test(condition[0], !when, to);
  } else if (condition.kind == Kind::And || condition.kind == Kind::Or) {
    const bool decisive = condition.kind == Kind::Or;
    Junction decided = flow_.junction();
    for (const Node* operand : condition.children) {
      const bool isLast = operand == condition.children.back();
      test(*operand, isLast ? when : decisive, isLast || when == decisive ? to : decided);
    }
    flow_.bind(decided);
  } else if (condition.kind == Kind::If) {
    Junction otherwise = flow_.junction();
    Junction done = flow_.junction();
    test(condition[0], false, otherwise);
    test(condition[1], when, to);
    flow_.jump(done);
    flow_.bind(otherwise);
    test(condition[2], when, to);
    flow_.bind(done);
  } else {
    const Fork fork{&to, when};
    const bool forks = condition.kind == Kind::Call && depth_ < kMaxDepth;
    flow_.jumpIf(forks ? call(condition, &fork) : evaluate(condition), when, to, isUsers);
  }
}

Term Expressions::readField(Field* field, Term object) {
  if (const Node* constant = world_.constantOf(field)) return evaluate(*constant);
  const Place place = classes_.fieldPlace(field, object);
  return memory_.load(place, place.mode);
}

Term Expressions::evaluateKind(const Node& node) {
  switch (node.kind) {
    case Kind::Constant: return Term::constant(node.value);
    case Kind::String: return strings_.intern(node.text);
    case Kind::ClassLiteral: return objects_.classObject(node.declared);
    case Kind::Local:
      if (stack_.local(node.slot).isDefined()) return stack_.local(node.slot);
      throw InputError(node.span, fmt::format("'{}' may have no value here",
                                              node.local != nullptr ? node.local->name : "this"));
    case Kind::Field:
    case Kind::Element: {
      Place place = placeOf(node);
      if (&node == reread_.first) place.modification = reread_.second;
      return memory_.load(place, place.mode);
    }
    case Kind::Length:
      return memory_.lengthOf(exits_.checkReceiver(evaluate(node[0]), world_.classOf(node[0].type)));
    case Kind::Assign:
    case Kind::Modify: return assign(node);
    case Kind::Binary: return binary(node);
    case Kind::Not: return flow_.negate(evaluate(node[0]));
    case Kind::And:
    case Kind::Or: return logical(node);
    case Kind::If: return conditional(node);
    case Kind::Convert: return boxes_.convert(evaluate(node[0]), node[0].type, node.type);
    case Kind::InstanceOf: return instanceOf(evaluate(node[0]), node.declared);
    case Kind::Concatenate: return concatenate(node);
    case Kind::Call: return call(node, nullptr);
    case Kind::New: return create(node);
    case Kind::NewArray: return arrays_.newArrays(node.type, evaluateAll(node), 0);
    case Kind::Elements: return arrays_.arrayOf(world_.classOf(node.type), evaluateAll(node));
    case Kind::Access: {
      const Place place = placeOf(node[0]);
      return atomics_.access(place, node.access, evaluateAll(node, 1));
    }
    case Kind::HandleAccess: {
      const Term handle = evaluate(node[0]);
      return handles_.access(handle, node, evaluateAll(node, 1));
    }
    case Kind::Block: {
      Term last;
      for (const Node* child : node.children) last = evaluate(*child);
      return node.type.isVoid() ? Term{} : last;
    }
    case Kind::Target: return statements_.target(node);
    case Kind::Break: statements_.breakOut(node); break;
    case Kind::Loop: loops_.unroll(node); break;
    case Kind::Switch: statements_.switchCases(node); break;
    case Kind::Throw:
      exits_.raise(exits_.checkReceiver(evaluate(node[0]), world_.library("java.lang.Throwable")));
      break;
    case Kind::Assert: statements_.assertion(node); break;
    case Kind::Try: statements_.tryCatch(node); break;
    case Kind::Finally: statements_.tryFinally(node); break;
    case Kind::Synchronized: statements_.synchronizedBlock(node); break;
    case Kind::Rejected: std::rethrow_exception(node.error);
    case Kind::Case:
    case Kind::Catch: throw InternalError("a clause was evaluated outside its statement");
  }
  return {};
}

Terms Expressions::evaluateAll(const Node& node, std::size_t first) {
  Terms values;
  values.reserve(node.children.size());
  for (std::size_t i = first; i < node.children.size(); ++i) values.push_back(evaluate(node[i]));
  return values;
}

Place Expressions::placeOf(const Node& node) {
  const Terms operands = evaluateAll(node);
  if (!flow_.live()) return {};
  if (node.kind == Kind::Field)
    return classes_.fieldPlace(node.field, operands.empty() ? Term{} : operands[0]);
  return arrays_.elementPlace(exits_.checkReceiver(operands[0], world_.classOf(node[0].type)), operands[1]);
}

Term Expressions::logical(const Node& node) {
  const bool isOr = node.kind == Kind::Or;
  if (thread_ == nullptr && isHarmless(node)) {
    Term result = Term::constant(isOr ? 0 : 1);
    for (const Node* operand : node.children) {
      result = isOr ? flow_.either(result, evaluate(*operand)) : flow_.both(result, evaluate(*operand));
    }
    return result;
  }
  Junction decided = flow_.junction();
  Junction done = flow_.junction();
  test(node, isOr, decided);
  flow_.jump(done, Term::constant(isOr ? 0 : 1));
  flow_.bind(decided);
  return flow_.bind(done, Term::constant(isOr ? 1 : 0));
}

Term Expressions::conditional(const Node& node) {
  Junction otherwise = flow_.junction();
  test(node[0], false, otherwise);
  const auto arm = [&](std::size_t which) {
    const Term value = evaluate(node[which]);
    return node.type.isVoid() ? Term{} : value;
  };
  const Term first = arm(1);
  if (otherwise.edges.empty()) return first;
  if (node.children.size() < 3) return flow_.bind(otherwise);
  Junction done = flow_.junction();
  flow_.jump(done, first);
  flow_.bind(otherwise);
  return flow_.bind(done, arm(2));
}

Term Expressions::binary(const Node& node) {
  Term left = evaluate(node[0]);
  Term right = evaluate(node[1]);
  if (!flow_.live()) return {};
  const Type type = node[0].type.representation;
  if (type == Type::Reference &&
      !filter(left, [&](ObjectId id) { return id != 0 && heap_.object(id).isCachedBox; }).empty() &&
      !right.is(0)) {
    const Term same = boxes_.sameReference(left, right);
    return node.op == Op::Eq ? same : flow_.negate(same);
  }
  if ((node.op == Op::Div || node.op == Op::Rem) && !isFloating(type) && !(right.isFixed() && !right.is(0))) {
    exits_.throwIf(flow_.compute(Op::Eq, type, right, Term::constant(0)), "java.lang.ArithmeticException",
                   [] { return Parts{{"/ by zero"}}; });
  }
  if (node.swapsOperands) std::swap(left, right);
  return flow_.compute(node.op, type, left, right);
}

Term Expressions::assign(const Node& node) {
  const Node& variable = node[0];
  const bool modifies = node.kind == Kind::Modify;
  if (variable.kind == Kind::Local) {
    const Term old = modifies ? stack_.local(node.slot) = evaluate(variable) : Term{};
    const Term value = evaluate(node[1]);
    if (!flow_.live()) return {};
    stack_.local(variable.slot) = value;
    if (!stack_.inLibrary() && variable.local != nullptr) objects_.name(value, variable.local->name);
    return node.givesOldValue ? old : value;
  }
  // JLS 15.26.1: a plain assignment evaluates its value before it checks for null or the bounds.
  const Terms operands = evaluateAll(variable);
  const std::uint32_t number =
      (modifies || node.reread != nullptr) && !stack_.inLibrary() ? ++pass_.modifications : 0;
  const Restore reread(reread_, node.reread != nullptr ? std::pair(node.reread, number) : reread_);
  Term value = modifies ? Term{} : evaluate(node[1]);
  if (!flow_.live()) return {};
  Place place = variable.kind == Kind::Field
                    ? classes_.fieldPlace(variable.field, operands.empty() ? Term{} : operands[0])
                    : arrays_.elementPlace(
                          exits_.checkReceiver(operands[0], world_.classOf(variable[0].type)), operands[1]);
  place.modification = number;
  Term old;
  if (modifies) {
    const bool isUsers = variable.span.file != nullptr && !variable.span.file->builtIn;
    {
      const Restore span(flow_.span, isUsers ? variable.span : flow_.span);
      old = memory_.load(place, place.mode);
    }
    stack_.local(node.slot) = old;
    value = evaluate(node[1]);
  }
  if (!flow_.live()) return {};
  if (variable.kind == Kind::Element) {
    arrays_.storeElement(place, value);
  } else {
    memory_.store(place, value, place.mode);
  }
  if (variable.kind == Kind::Field && !stack_.inLibrary()) objects_.name(value, variable.field->name);
  return node.givesOldValue ? old : value;
}

Term Expressions::concatenate(const Node& node) {
  Parts parts;
  for (const Node* operand : node.children)
    formatter_.show(parts, evaluate(*operand), operand->type.representation);
  const Restore context(context_, mix(context_, &node));
  return strings_.newString(std::move(parts));
}

Term Expressions::call(const Node& node, const Fork* fork) {
  Terms arguments = evaluateAll(node);
  for (const auto& entry : node.hidden) {
    const Term value = evaluate(*entry.second);
    if (node.checksFirstHidden && &entry == node.hidden.data()) exits_.checkNotNull(value);
    if (flow_.live()) memory_.storeFixed(classes_.fieldPlace(entry.first, arguments[0]), value);
  }
  if (!flow_.live()) return {};
  const Restore context(context_, mix(context_, &node));
  if (!node.method->isStatic) return calls_.dispatch(node.method, std::move(arguments), node.isVirtual, fork);
  classes_.initialise(node.method->owner);
  return calls_.inlineBody(node.method, arguments, fork);
}

Term Expressions::create(const Node& node) {
  const Restore context(context_, mix(context_, &node));
  if (node.declared != world_.object() && !node.declared->isLambda) classes_.initialise(node.declared);
  Terms hidden;
  for (const auto& entry : node.hidden) hidden.push_back(evaluate(*entry.second));
  if (node.checksFirstHidden) exits_.checkNotNull(hidden[0]);
  Terms arguments = evaluateAll(node);
  if (!flow_.live()) return {};
  if (node.declared == world_.string()) {
    Parts parts;
    if (!arguments.empty())
      formatter_.show(parts, exits_.checkReceiver(arguments[0], world_.string()), Type::Reference);
    return strings_.newString(std::move(parts));
  }
  const Term object = Term::object(objects_.allocateInstance(node.declared));
  for (std::size_t i = 0; i < hidden.size(); ++i)
    memory_.storeFixed(classes_.fieldPlace(node.hidden[i].first, object), hidden[i]);
  arguments.insert(arguments.begin(), object);
  if (node.method != nullptr) calls_.inlineBody(node.method, arguments, nullptr);
  return object;
}

}  // namespace jmm::frontend
