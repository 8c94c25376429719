#include "checker/solver/events/terms.hpp"

namespace jmm::checker {

using Kind = Term::Kind;

std::size_t Terms::Hash::operator()(const Term& term) const {
  std::size_t hash = index(term.kind) << 16U | index(term.op) << 8U | index(term.type);
  for (const std::size_t part : {index(term.a), index(term.b), index(term.c), index(term.number)}) {
    hash = (hash ^ part) * 0x9E3779B97F4A7C15U;
  }
  return hash;
}

Terms::Terms() {
  constant(0);
  constant(1);
}

TermId Terms::intern(const Term& term, bool condition) {
  const auto [entry, isNew] = ids_.try_emplace(term, static_cast<TermId>(terms_.size()));
  if (isNew) {
    terms_.push_back(term);
    conditions_.push_back(condition);
  }
  return entry->second;
}

std::optional<Value> Terms::constantOf(TermId id) const {
  return (*this)[id].kind == Kind::Constant ? std::optional((*this)[id].number) : std::nullopt;
}

std::optional<Increment> Terms::incrementOf(TermId id) const {
  const Term& sum = (*this)[id];
  const bool integral = sum.type == Type::Int || sum.type == Type::Long;
  if (sum.kind != Kind::Operation || !integral || (sum.op != Op::Add && sum.op != Op::Sub))
    return std::nullopt;
  const bool swapped = sum.op == Op::Add && constantOf(sum.a);
  const Term& old = (*this)[swapped ? sum.b : sum.a];
  const auto amount = constantOf(swapped ? sum.a : sum.b);
  if (old.kind != Kind::Read || !amount) return std::nullopt;
  return Increment{static_cast<EventId>(old.number), sum.type, evaluate(sum.op, sum.type, 0, *amount)};
}

std::vector<BitSet> Terms::readsInEach() const {
  std::vector<BitSet> reads(size());
  for (std::size_t i = 0; i < size(); ++i) {
    const Term& term = terms_[i];
    if (term.kind == Kind::Read) reads[i].add(static_cast<EventId>(term.number));
    if (term.kind == Kind::Operation) (reads[i] |= reads[index(term.a)]) |= reads[index(term.b)];
    if (term.kind == Kind::Select) (reads[i] |= reads[index(term.b)]) |= reads[index(term.c)];
  }
  return reads;
}

TermId Terms::constant(Value value) { return intern({.number = value}, value == 0 || value == 1); }

TermId Terms::leaf(Kind kind, Value number) {
  return intern({.kind = kind, .number = number},
                kind == Kind::Choice || kind == Kind::Silent || kind == Kind::Finished);
}

TermId Terms::choice() { return leaf(Kind::Choice, static_cast<Value>(terms_.size())); }

bool Terms::isNegation(TermId a, TermId b) const {
  const Term& term = (*this)[a];
  return term.kind == Kind::Operation && term.op == Op::Xor && term.a == b && term.b == kTrue;
}

/// Identities of integer operations. Dependencies are kept apart from terms, so none is lost here.
std::optional<TermId> Terms::simplified(Op op, TermId a, TermId b) {
  if (a == b && (op == Op::Xor || op == Op::Sub || op == Op::Ne || op == Op::Lt)) return kFalse;
  if (a == b && (op == Op::Eq || op == Op::Le)) return kTrue;
  if (op == Op::ToLong) return a;
  if ((op == Op::And || op == Op::Mul) && (a == kFalse || b == kFalse)) return kFalse;
  if (op == Op::Or || op == Op::Xor) {
    if (a == kFalse) return b;
    if (b == kFalse) return a;
  }
  if (!isCondition(a) || !isCondition(b)) return std::nullopt;
  const bool opposite = isNegation(a, b) || isNegation(b, a);
  switch (op) {
    case Op::And:
      if (opposite) return kFalse;
      if (a == kTrue || a == b) return b;
      if (b == kTrue) return a;
      break;
    case Op::Or:
      if (opposite || a == kTrue || b == kTrue) return kTrue;
      if (a == b) return a;
      break;
    case Op::Xor:
      if (b == kTrue && isNegation(a, (*this)[a].a)) return (*this)[a].a;
      break;
    case Op::Eq:
    case Op::Ne:
      if (b == kTrue || b == kFalse) return (op == Op::Eq) == (b == kTrue) ? a : negation(a);
      break;
    default: break;
  }
  return std::nullopt;
}

TermId Terms::operation(Op op, Type type, TermId a, TermId b) {
  if (op == Op::Copy) return a;
  if (isUnary(op)) b = kFalse;
  const auto left = constantOf(a);
  const auto right = constantOf(b);
  if (left && right) return constant(evaluate(op, type, *left, *right));
  const bool bitwise = op == Op::And || op == Op::Or || op == Op::Xor;
  if (!isFloating(type)) {
    if (const auto simpler = simplified(op, a, b)) return *simpler;
    // These give one result at every integer type, so that one term can stand for all.
    if (bitwise || isComparison(op)) type = Type::Long;
    if (type == Type::Reference) type = Type::Long;
    if (type == Type::Long && b == kFalse && (op == Op::Add || op == Op::Sub)) return a;
  }
  return intern({.kind = Kind::Operation, .op = op, .type = type, .a = a, .b = b},
                isComparison(op) || (bitwise && isCondition(a) && isCondition(b)));
}

TermId Terms::select(TermId condition, TermId ifTrue, TermId ifFalse) {
  if (condition == kTrue || ifTrue == ifFalse) return ifTrue;
  if (condition == kFalse) return ifFalse;
  if (ifTrue == kTrue && ifFalse == kFalse) return condition;
  if (ifTrue == kFalse && ifFalse == kTrue) return negation(condition);
  return intern({.kind = Kind::Select, .a = condition, .b = ifTrue, .c = ifFalse},
                isCondition(ifTrue) && isCondition(ifFalse));
}

TermId Terms::nonZero(TermId value) { return negation(equal(value, kFalse)); }
TermId Terms::equal(TermId a, TermId b) { return operation(Op::Eq, Type::Long, a, b); }
TermId Terms::negation(TermId condition) { return operation(Op::Xor, Type::Long, condition, kTrue); }
TermId Terms::both(TermId a, TermId b) { return operation(Op::And, Type::Long, a, b); }
TermId Terms::either(TermId a, TermId b) { return operation(Op::Or, Type::Long, a, b); }

}  // namespace jmm::checker
