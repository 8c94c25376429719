// The walk over a method's tree.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {
namespace {

/// Bounds the stack that nesting and inlined calls take together.
constexpr int kMaxDepth = 2500;

/// Whether evaluating it when Java would not does no harm in the epilogue.
bool isHarmless(const Node& node) {
  using Kind = Node::Kind;
  const bool simple = node.kind == Kind::Constant || node.kind == Kind::Local || node.kind == Kind::Not ||
                      node.kind == Kind::And || node.kind == Kind::Or ||
                      (node.kind == Kind::Binary && node.op != Op::Div && node.op != Op::Rem) ||
                      (node.kind == Kind::Convert && node[0].type.isPrimitive()) ||
                      (node.kind == Kind::Field && node.field->owner->isTop());
  return simple && std::all_of(node.children.begin(), node.children.end(),
                               [](const Node* child) { return isHarmless(*child); });
}

/// For a comparison such as `left > 0` or `(left = end - now) > 0`, the local that is then not negative.
const Node* naturalIf(const Node& comparison) {
  if (comparison.op != Op::Lt && comparison.op != Op::Le) return nullptr;
  const Node& lesser = comparison[comparison.swapsOperands ? 1 : 0];
  const Node& greater = comparison[comparison.swapsOperands ? 0 : 1];
  const Node& variable = greater.kind == Node::Kind::Assign ? greater[0] : greater;
  const bool isBounded = lesser.kind == Node::Kind::Constant && lesser.value >= 0;
  return isBounded && variable.kind == Node::Kind::Local ? &variable : nullptr;
}

}  // namespace

Evaluator::Evaluator(Pass& pass, ThreadPlan* thread)
    : pass_(pass), world_(pass.world), heap_(pass.heap), thread_(thread), flow_(pass.heap, pass.registers) {
  flow_.span = thread != nullptr ? thread->span : pass.script.span;
  context_ = mix(0, std::uint64_t{thread != nullptr ? thread->key : kManyThreads});
}

Term Evaluator::evaluate(const Node& node) {
  if (!flow_.live()) return {};
  if (++steps_ % 1024 == 0) pass_.bounds.deadline.check();
  const Restore depth(depth_, depth_ + 1);
  const bool isUsers = node.span.file != nullptr && !node.span.file->builtIn;
  const Restore span(flow_.span, isUsers ? node.span : flow_.span);
  if (depth_ > kMaxDepth) {
    cut(fmt::format("the calls at {} nest deeper than can be followed", here(flow_.span)), false);
    return {};
  }
  const Term result = evaluateKind(node);
  return flow_.live() ? result : Term{};
}

Evaluator::Terms Evaluator::evaluateAll(const Node& node, std::size_t first) {
  Terms values;
  values.reserve(node.children.size());
  for (std::size_t i = first; i < node.children.size(); ++i) values.push_back(evaluate(node[i]));
  return values;
}

Term Evaluator::evaluateKind(const Node& node) {
  switch (node.kind) {
    case Kind::Constant: return Term::constant(node.value);
    case Kind::String: return intern(node.text);
    case Kind::ClassLiteral: return classObject(node.declared);
    case Kind::Local:
      if (local(node.slot).isDefined()) return local(node.slot);
      throw InputError(node.span, fmt::format("'{}' may have no value here",
                                              node.local != nullptr ? node.local->name : "this"));
    case Kind::Field:
    case Kind::Element: {
      Place place = placeOf(node);
      if (&node == reread_.first) place.modification = reread_.second;
      return load(place, place.mode);
    }
    case Kind::Length: return lengthOf(checkReceiver(evaluate(node[0]), world_.classOf(node[0].type)));
    case Kind::Assign:
    case Kind::Modify: return assign(node);
    case Kind::Binary: return binary(node);
    case Kind::Not: return flow_.negate(evaluate(node[0]));
    case Kind::And:
    case Kind::Or: return logical(node);
    case Kind::If: return conditional(node);
    case Kind::Convert: return convert(evaluate(node[0]), node[0].type, node.type);
    case Kind::InstanceOf: return instanceOf(evaluate(node[0]), node.declared);
    case Kind::Concatenate: return concatenate(node);
    case Kind::Call: return call(node, nullptr);
    case Kind::New: return create(node);
    case Kind::NewArray: return newArrays(node.type, evaluateAll(node), 0);
    case Kind::Elements: return arrayOf(world_.classOf(node.type), evaluateAll(node));
    case Kind::Access: {
      const Place place = placeOf(node[0]);
      return access(place, node.access, evaluateAll(node, 1));
    }
    case Kind::HandleAccess: return handleAccess(node);
    case Kind::Block: {
      Term last;
      for (const Node* child : node.children) last = evaluate(*child);
      return node.type.isVoid() ? Term{} : last;
    }
    case Kind::Target: return target(node);
    case Kind::Break: breakOut(node); break;
    case Kind::Loop: loop(node); break;
    case Kind::Switch: switchCases(node); break;
    case Kind::Throw: raise(checkReceiver(evaluate(node[0]), world_.library("java.lang.Throwable"))); break;
    case Kind::Assert: assertion(node); break;
    case Kind::Try: tryCatch(node); break;
    case Kind::Finally:
      withCleanUp([&] { evaluate(node[0]); },
                  [&](bool thrown) { evaluate(thrown ? *node.children.back() : node[1]); });
      break;
    case Kind::Synchronized: synchronizedBlock(evaluate(node[0]), [&] { evaluate(node[1]); }); break;
    case Kind::Rejected: std::rethrow_exception(node.error);
    case Kind::Case:
    case Kind::Catch: throw InternalError("a clause was evaluated outside its statement");
  }
  return {};
}

/// Jumps if the condition's value is `when`.
void Evaluator::test(const Node& condition, bool when, Junction& to) {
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
    const bool steers = steering_ == &condition ||
                        (steering_ != nullptr && steering_->kind == Kind::And &&
                         std::find(steering_->children.begin(), steering_->children.end(), &condition) !=
                             steering_->children.end());
    Term holds = forks ? call(condition, &fork) : evaluate(condition);
    // A loop that watches the clock may go round any number of times, but not for ever.
    const bool watchesClock = holds.isUnknown() && steers && condition.kind == Kind::Binary;
    flow_.jumpIf(watchesClock ? choose(true) : holds, when, to, isUsers);
    if (const Node* left = watchesClock && flow_.live() ? naturalIf(condition) : nullptr)
      local(left->slot) = Term::unknown(true);
  }
}

Term Evaluator::logical(const Node& node) {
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

Term Evaluator::conditional(const Node& node) {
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

Term Evaluator::binary(const Node& node) {
  Term left = evaluate(node[0]);
  Term right = evaluate(node[1]);
  if (!flow_.live()) return {};
  const Type type = node[0].type.representation;
  if (type == Type::Reference &&
      !filter(left, [&](ObjectId id) { return id != 0 && heap_.object(id).isCachedBox; }).empty() &&
      !right.is(0)) {
    const Term same = sameReference(left, right);
    return node.op == Op::Eq ? same : flow_.negate(same);
  }
  if ((node.op == Op::Div || node.op == Op::Rem) && !isFloating(type) && !(right.isFixed() && !right.is(0))) {
    throwIf(flow_.compute(Op::Eq, type, right, Term::constant(0)), "java.lang.ArithmeticException",
            [] { return Parts{{"/ by zero"}}; });
  }
  if (node.swapsOperands) std::swap(left, right);
  return flow_.compute(node.op, type, left, right);
}

Term Evaluator::assign(const Node& node) {
  const Node& variable = node[0];
  const bool modifies = node.kind == Kind::Modify;
  if (variable.kind == Kind::Local) {
    const Term old = modifies ? local(node.slot) = evaluate(variable) : Term{};
    const Term value = evaluate(node[1]);
    if (!flow_.live()) return {};
    local(variable.slot) = value;
    if (!inLibrary() && variable.local != nullptr) nameObject(value, variable.local->name);
    return node.givesOldValue ? old : value;
  }
  // JLS 15.26.1: a plain assignment evaluates its value before it checks for null or the bounds.
  const Terms operands = evaluateAll(variable);
  const std::uint32_t number =
      (modifies || node.reread != nullptr) && !inLibrary() ? ++pass_.modifications : 0;
  const Restore reread(reread_, node.reread != nullptr ? std::pair(node.reread, number) : reread_);
  Term value = modifies ? Term{} : evaluate(node[1]);
  if (!flow_.live()) return {};
  Place place = variable.kind == Kind::Field
                    ? fieldPlace(variable.field, operands.empty() ? Term{} : operands[0])
                    : elementPlace(checkReceiver(operands[0], world_.classOf(variable[0].type)), operands[1]);
  place.modification = number;
  Term old;
  if (modifies) {
    const bool isUsers = variable.span.file != nullptr && !variable.span.file->builtIn;
    {
      const Restore span(flow_.span, isUsers ? variable.span : flow_.span);
      old = load(place, place.mode);
    }
    local(node.slot) = old;
    value = evaluate(node[1]);
  }
  if (!flow_.live()) return {};
  if (variable.kind == Kind::Element) {
    storeElement(place, value);
  } else {
    store(place, value, place.mode);
  }
  if (variable.kind == Kind::Field && !inLibrary()) nameObject(value, variable.field->name);
  return node.givesOldValue ? old : value;
}

Term Evaluator::convert(Term value, const JavaType& from, const JavaType& to) {
  if (!flow_.live()) return {};
  if (to.isReference()) {
    return checkCast(from.isPrimitive() ? box(value, from.representation) : value, world_.classOf(to));
  }
  const Type given = world_.unboxed(from).value_or(to.representation);
  if (from.isReference()) value = unbox(value, given);
  const std::optional<Op> op = conversionOp(given, to.representation);
  return op ? flow_.compute(*op, given, value) : value;
}

Term Evaluator::instanceOf(Term reference, Class* declared) {
  return flow_.memberOf(reference, filter(reference, [&](ObjectId id) {
                          return id != 0 && world_.isSubclass(heap_.object(id).type, declared);
                        }));
}

Term Evaluator::checkCast(Term reference, Class* declared) {
  if (declared == world_.object()) return reference;
  const ObjectSet wrong = filter(
      reference, [&](ObjectId id) { return id != 0 && !world_.isSubclass(heap_.object(id).type, declared); });
  if (!wrong.empty()) throwIf(flow_.memberOf(reference, wrong), "java.lang.ClassCastException");
  return flow_.live() ? reference : Term{};
}

/// Erasure lets any object reach a use, so each use makes the cast that javac would have put earlier.
Term Evaluator::checkReceiver(Term reference, Class* declared) {
  if (reference.kind != Term::Kind::Object)
    throwIf(flow_.memberOf(reference, {0}), "java.lang.NullPointerException");
  return flow_.live() ? checkCast(reference, declared) : Term{};
}

}  // namespace jmm::frontend
