#include "frontend/java/lowering/parts/rounds.hpp"

#include <algorithm>
#include <tuple>

#include "frontend/java/semantics/liveness.hpp"

namespace jmm::frontend {

void Rounds::open(const Node& node) {
  State& state = flow_.state;
  Round round{flow_.position(), heap_.tick(),     state.locals.size(), {},
              state.memory,     state.justLocked, setUp_.changes()};
  for (const std::size_t slot : localsAt(node, *stack_.method()).readLater)
    round.locals.push_back(stack_.local(slot));
  state.locals.insert(state.locals.end(), 2, Term::constant(0));
  open_.push_back(std::move(round));
}

bool Rounds::close(const Node& node, bool& mayBeEndless) {
  const Round round = std::move(open_.back());
  open_.pop_back();
  if (!flow_.live()) return false;
  auto [locals, control] = compare(node, round);
  if (setUp_.isOn() && !(locals.is(0) && control.is(0))) {
    setUp_.end();
    std::tie(locals, control) = compare(node, round);
  }
  State& state = flow_.state;
  state.locals.resize(round.flags);
  mayBeEndless = control.is(1);
  if (locals.is(0) && control.is(0)) return true;
  const LabelId label = flow_.newLabel();
  flow_.insert(round.position, round.start, {RoundStart{label}, flow_.span});
  flow_.emit(RoundEnd{label, flow_.operand(locals), flow_.operand(control),
                      round.blocks ? End::Deadlock : End::Hang});
  const auto isRecent = [&](const Attempt& attempt) { return attempt.tick > round.start; };
  if (!locals.is(1) || state.lastEffect > round.start ||
      std::any_of(state.attempts.begin(), state.attempts.end(), isRecent)) {
    return true;
  }
  flow_.stop();
  return false;
}

void Rounds::mark(Term kept, Term finite) {
  if (!flow_.live()) return;
  for (const Round& round : open_) {
    Terms& locals = flow_.state.locals;
    locals[round.flags] = flow_.either(locals[round.flags], kept);
    locals[round.flags + 1] = flow_.either(locals[round.flags + 1], finite);
  }
}

void Rounds::splitSection(Term monitor, Tick since) {
  const ObjectSet objects = flow_.candidates(monitor);
  for (Round& round : open_) {
    if (since > round.start || flow_.state.lastAccess < round.start) continue;
    if (objects.size() == 1 && flow_.candidates(round.justLocked) == objects) continue;
    const Term fuses = flow_.negate(sameValue(round.justLocked, monitor, Type::Reference));
    round.mayOnlyWait |= !fuses.isFixed();
    for (const std::size_t flag : {round.flags, round.flags + 1})
      flow_.state.locals[flag] = flow_.either(flow_.state.locals[flag], fuses);
  }
}

std::pair<Term, Term> Rounds::compare(const Node& node, const Round& round) {
  const Term no = Term::constant(0);
  if (setUp_.changes() != round.setUpChanges) return {no, no};
  Term control = flow_.negate(flow_.state.locals[round.flags + 1]);
  Term locals = flow_.negate(flow_.state.locals[round.flags]);
  const auto include = [&](Term before, Term now, bool steers) {
    if (locals.is(0) && (control.is(0) || !steers)) return;
    const Term same = sameValue(before, now, Type::Long);
    locals = flow_.both(locals, same);
    if (steers) control = flow_.both(control, same);
  };
  const LoopLocals& slots = localsAt(node, *stack_.method());
  for (std::size_t i = 0; i < round.locals.size(); ++i) {
    include(round.locals[i], stack_.local(slots.readLater[i]), contains(slots.steering, slots.readLater[i]));
  }
  // Stores that no other thread can see are never emitted, so those cells count as locals.
  std::vector<HeapCellId> changed;
  round.memory.addDifferences(flow_.state.memory, changed);
  for (const HeapCellId id : changed) {
    const HeapCell& cell = heap_.cell(id);
    const HeapObject& object = heap_.object(cell.object);
    const bool isNew = object.born > round.start && !object.fromSetUp && heap_.exists(cell.object) &&
                       object.creator == threadKey();
    if (cell.role != Cell::Role::Data || isNew) continue;
    const Term before = round.memory.get(id);
    include(before.isDefined() ? before : cell.initial, flow_.state.memory.get(id), true);
  }
  return {locals, control};
}

Term Rounds::sameValue(Term a, Term b, Type type) {
  if (a.isUnknown() != b.isUnknown()) return Term::constant(0);
  if (a == b || a.isUnknown() || !a.isDefined() || !b.isDefined()) return Term::constant(1);
  if (a.isFixed() && b.isFixed()) return Term::constant(0);
  const auto isReference = [&](Term term) {
    return term.kind == Term::Kind::Object || (term.isRegister() && flow_.info(term).isReference);
  };
  if (isReference(a) || isReference(b)) {
    if (intersectionOf(flow_.candidates(a), flow_.candidates(b)).empty()) return Term::constant(0);
    type = Type::Reference;
  }
  return flow_.compute(Op::Eq, type, a, b);
}

}  // namespace jmm::frontend
