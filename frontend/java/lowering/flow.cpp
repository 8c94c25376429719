#include "frontend/java/lowering/flow.hpp"

#include <fmt/format.h>

namespace jmm::frontend {
namespace {

constexpr std::size_t kMaxInstructions = 200'000;

[[noreturn]] void throwUnknown(const Span& span) {
  throw NotSupported(span, "using the length of a string whose text depends on the execution");
}

}  // namespace

void Flow::emit(Action action, std::uint32_t modification) {
  if (!live_) return;
  if (code_.size() + insertions_.size() > kMaxInstructions) {
    throw LimitReached(
        fmt::format("a thread unrolls to more than the limit of {} instructions", kMaxInstructions));
  }
  code_.push_back({.action = std::move(action), .span = span, .modification = modification});
}

void Flow::insert(std::size_t at, Tick tick, Instruction instruction) {
  insertions_.push_back({at, tick, std::move(instruction)});
}

Code Flow::finish() {
  std::stable_sort(insertions_.begin(), insertions_.end(), [](const Insertion& a, const Insertion& b) {
    return std::tie(a.at, a.tick) < std::tie(b.at, b.tick);
  });
  Code result;
  result.reserve(code_.size() + insertions_.size());
  auto next = insertions_.begin();
  for (std::size_t at = 0; at <= code_.size(); ++at) {
    for (; next != insertions_.end() && next->at == at; ++next)
      result.push_back(std::move(next->instruction));
    if (at < code_.size()) result.push_back(std::move(code_[at]));
  }
  return result;
}

Term Flow::newRegister() {
  registers_.emplace_back();
  return {Term::Kind::Register, static_cast<Value>(registers_.size() - 1)};
}

Term Flow::newReference(ObjectSet candidates) {
  const Term term = newRegister();
  info(term) = {true, std::move(candidates)};
  return term;
}

Operand Flow::operand(Term term) const {
  if (term.isUnknown()) throwUnknown(span);
  if (term.kind == Term::Kind::Object) return static_cast<Register>(term.id() | kObjectBit);
  if (term.isRegister()) return term.asRegister();
  return term.value;
}

bool Flow::isReference(Term term) const {
  return term.kind == Term::Kind::Object || (term.isRegister() && registers_[term.id()].isReference);
}

ObjectSet Flow::candidatesIn(const State& known, Term reference) const {
  if (reference.isFixed()) return {reference.id()};
  if (reference.isUnknown()) throwUnknown(span);
  if (!reference.isRegister()) return {};
  for (const auto& [term, objects] : known.narrowed) {
    if (term == reference) return objects;
  }
  return registers_[reference.id()].candidates;
}

Term Flow::compute(Op op, Type type, Term left, Term right) {
  if (!live_ || !left.isDefined() || !right.isDefined()) return {};
  if (left.isUnknown() || right.isUnknown()) return Term::unknown();
  if (left.isFixed() && right.isFixed()) {
    if (isComparison(op))
      signature_ += mix(static_cast<std::uint64_t>(left.value), static_cast<std::uint64_t>(right.value));
    return Term::constant(evaluate(op, type, left.value, right.value));
  }
  const Term result = newRegister();
  emit(Compute{result.asRegister(), op, type, operand(left), operand(right)});
  RegisterInfo& facts = info(result);
  if (op == Op::And && right.kind == Term::Kind::Constant && right.value >= 0) facts.maximum = right.value;
  if (op != Op::Eq && op != Op::Ne) return result;
  facts.left = left;
  facts.right = right;
  facts.equalWhen = op == Op::Eq;
  if (type == Type::Reference && (left.isFixed() || right.isFixed())) {
    facts.subject = left.isFixed() ? right : left;
    facts.whenTrue = {(left.isFixed() ? left : right).id()};
    facts.whenFalse = differenceOf(candidates(facts.subject), facts.whenTrue);
    if (op == Op::Ne) std::swap(facts.whenTrue, facts.whenFalse);
  }
  return result;
}

Term Flow::negate(Term condition) {
  const Term result = compute(Op::Xor, Type::Boolean, condition, Term::constant(1));
  if (result.isRegister()) {
    RegisterInfo& facts = info(result) = info(condition);
    std::swap(facts.whenTrue, facts.whenFalse);
    facts.equalWhen = !facts.equalWhen;
  }
  return result;
}

Term Flow::both(Term a, Term b) {
  if (a.is(0) || b.is(1)) return a;
  return b.is(0) || a.is(1) ? b : compute(Op::And, Type::Boolean, a, b);
}

Term Flow::either(Term a, Term b) {
  if (a.is(1) || b.is(0)) return a;
  return b.is(1) || a.is(0) ? b : compute(Op::Or, Type::Boolean, a, b);
}

Term Flow::select(Term condition, Term ifTrue, Term ifFalse) {
  if (condition.isFixed()) return condition.is(0) ? ifFalse : ifTrue;
  if (!live_) return {};
  if (ifTrue.isUnknown() || ifFalse.isUnknown()) return Term::unknown();
  const Term result = isReference(ifTrue) || isReference(ifFalse)
                          ? newReference(unionOf(candidates(ifTrue), candidates(ifFalse)))
                          : newRegister();
  if (ifTrue.is(0) && ifFalse.is(0)) info(result).candidates = {0};
  emit(Select{result.asRegister(), operand(condition), operand(ifTrue), operand(ifFalse)});
  return result;
}

Term Flow::dependent(Term value, Term reference) { return select(reference, value, value); }

Term Flow::copy(Term value) {
  const Term result = isReference(value) ? newReference(candidates(value)) : newRegister();
  emit(Compute{result.asRegister(), Op::Copy, isReference(value) ? Type::Reference : Type::Long,
               operand(value), Value{0}});
  return result;
}

Term Flow::memberOf(Term reference, const ObjectSet& objects) {
  const ObjectSet all = candidates(reference);
  ObjectSet inside = intersectionOf(all, objects);
  ObjectSet outside = differenceOf(all, objects);
  if (!live_ || inside.empty() || outside.empty()) return Term::constant(inside.empty() ? 0 : 1);
  const bool listInside = inside.size() <= outside.size();
  Term result = Term::constant(listInside ? 0 : 1);
  for (const ObjectId id : listInside ? inside : outside) {
    const Term test = compute(listInside ? Op::Eq : Op::Ne, Type::Reference, reference, Term::object(id));
    result = listInside ? either(result, test) : both(result, test);
  }
  info(result) = {.subject = reference, .whenTrue = std::move(inside), .whenFalse = std::move(outside)};
  return result;
}

void Flow::jump(Junction& to, Term value) {
  if (!live_) return;
  emit(Jump{});
  const std::size_t height = state.locals.size();
  to.edges.push_back({std::move(state), code_.size() - 1, heap_.tick(), value});
  state = {};
  state.locals.resize(height);  // Junctions that are made while no path is live still need their height.
  live_ = false;
}

void Flow::assume(State& known, Term condition, bool holds) {
  const RegisterInfo& facts = info(condition);
  if (facts.subject.isDefined()) {
    ObjectSet left =
        intersectionOf(candidatesIn(known, facts.subject), holds ? facts.whenTrue : facts.whenFalse);
    std::erase_if(known.narrowed, [&](const auto& entry) { return entry.first == facts.subject; });
    known.narrowed.emplace_back(facts.subject, std::move(left));
  }
  std::erase_if(known.attempts, [&](const Attempt& attempt) {
    const bool compared = (facts.left == attempt.old && facts.right == attempt.expected) ||
                          (facts.right == attempt.old && facts.left == attempt.expected);
    return (condition == attempt.success && !holds) || (compared && holds != facts.equalWhen);
  });
}

void Flow::jumpIf(Term condition, bool when, Junction& to, bool dependency) {
  if (!live_) return;
  if (condition.isUnknown()) throwUnknown(span);
  std::optional<bool> decided;
  if (condition.isFixed()) {
    decided = !condition.is(0);
  } else if (const RegisterInfo& facts = info(condition); facts.subject.isDefined()) {
    const ObjectSet all = candidates(facts.subject);
    if (intersectionOf(all, facts.whenTrue).empty()) decided = false;
    if (intersectionOf(all, facts.whenFalse).empty()) decided = true;
    if (decided && dependency) {
      const LabelId next = newLabel();
      emit(Jump{next, operand(condition)});
      emit(Label{next});
    }
  }
  if (decided) {
    if (*decided == when) jump(to);
    return;
  }
  ++branches_;
  emit(Jump{{}, operand(condition), !when});
  to.edges.push_back({state, code_.size() - 1, heap_.tick()});
  assume(to.edges.back().state, condition, when);
  assume(state, condition, !when);
}

Term Flow::mergeValues(const Junction& junction, std::vector<Term> values, Merged& merged) {
  const auto any = [&](const auto& test) { return std::any_of(values.begin(), values.end(), test); };
  if (!any([&](Term value) { return value != values[0]; })) return values[0];
  if (any([](Term value) { return !value.isDefined(); })) return {};
  if (any([](Term value) { return value.isUnknown(); })) return Term::unknown();
  for (const auto& [incoming, result] : merged) {
    if (incoming == values) return result;
  }
  const bool reference = any([&](Term value) { return isReference(value); });
  ObjectSet objects;
  for (std::size_t i = 0; reference && i < values.size(); ++i) {
    objects = unionOf(objects, candidatesIn(junction.edges[i].state, values[i]));
  }
  const Term result = reference ? newReference(std::move(objects)) : newRegister();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Compute assignment{result.asRegister(), Op::Copy, reference ? Type::Reference : Type::Long,
                             operand(values[i]), Value{0}};
    insert(junction.edges[i].jump, junction.edges[i].tick, {assignment, span});
  }
  merged.emplace_back(std::move(values), result);
  return result;
}

State Flow::mergeStates(const Junction& junction, Merged& merged) {
  const auto& edges = junction.edges;
  State result = edges[0].state;
  result.locals.resize(junction.height);
  const auto mergeEach = [&](const auto& valueIn) {
    std::vector<Term> values;
    values.reserve(edges.size());
    for (const Junction::Edge& edge : edges) values.push_back(valueIn(edge.state));
    return mergeValues(junction, std::move(values), merged);
  };
  for (std::size_t slot = 0; slot < junction.height; ++slot) {
    const auto differs = [&](const Junction::Edge& edge) {
      return edge.state.locals[slot] != result.locals[slot];
    };
    if (std::none_of(edges.begin(), edges.end(), differs)) continue;
    result.locals[slot] = mergeEach([&](const State& known) { return known.locals[slot]; });
  }
  std::vector<HeapCellId> cells;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const State& other = edges[i].state;
    edges[0].state.memory.addDifferences(other.memory, cells);
    for (auto& [term, objects] : result.narrowed) objects = unionOf(objects, candidatesIn(other, term));
    result.initialised = intersectionOf(result.initialised, other.initialised);
    result.running = unionOf(result.running, other.running);
    result.lastEffect = std::max(result.lastEffect, other.lastEffect);
    result.lastAccess = std::max(result.lastAccess, other.lastAccess);
    for (const Attempt& attempt : other.attempts) {
      const auto same = [&](const Attempt& known) { return known.tick == attempt.tick; };
      if (std::none_of(result.attempts.begin(), result.attempts.end(), same))
        result.attempts.push_back(attempt);
    }
    if (result.slept.file == nullptr) result.slept = other.slept;
  }
  result.justLocked = mergeEach([](const State& known) { return known.justLocked; });
  std::erase_if(result.narrowed,
                [&](const auto& entry) { return entry.second == info(entry.first).candidates; });
  std::sort(cells.begin(), cells.end());
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  for (const HeapCellId cell : cells) {
    result.memory.set(cell, mergeEach([&](const State& known) {
                        const Term value = known.memory.get(cell);
                        return value.isDefined() ? value : heap_.cell(cell).initial;
                      }));
  }
  return result;
}

Term Flow::bind(Junction& junction, Term value) {
  auto& edges = junction.edges;
  if (edges.empty()) {
    state.locals.resize(junction.height);
    return live_ ? value : Term{};
  }
  std::size_t jumps = edges.size();
  if (live_) {
    edges.push_back({std::move(state), code_.size(), heap_.tick(), value});
  } else if (edges.back().jump + 1 == code_.size() &&
             std::holds_alternative<Value>(std::get<Jump>(code_.back().action).condition)) {
    code_.pop_back();
    --jumps;
  }
  live_ = true;
  if (edges.size() == 1) {
    state = std::move(edges[0].state);
    state.locals.resize(junction.height);
    value = edges[0].value;
  } else {
    Merged merged;
    state = mergeStates(junction, merged);
    std::vector<Term> values;
    values.reserve(edges.size());
    for (const Junction::Edge& edge : edges) values.push_back(edge.value);
    value = mergeValues(junction, std::move(values), merged);
  }
  if (jumps > 0) {
    const LabelId label = newLabel();
    for (std::size_t i = 0; i < jumps; ++i) std::get<Jump>(code_[edges[i].jump].action).target = label;
    emit(Label{label});
  }
  edges.clear();
  return value;
}

}  // namespace jmm::frontend
