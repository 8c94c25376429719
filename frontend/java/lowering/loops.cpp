// Unrolling. A round is one of three things:
//  - counted: the constants that the loop's condition compares have moved on. It costs nothing towards
//    --unroll, and is what --shrink cuts;
//  - provably idle: it changes nothing, so one copy stands for all;
//  - anything else. Its RoundEnd says how the checker can tell that it was idle, and after enough of
//    these comes a Cut.
// Telling them apart is a matter of cost alone: unrolling further is always exact, and a Cut is always safe.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"
#include "frontend/java/semantics/liveness.hpp"

namespace jmm::frontend {
namespace {

constexpr int kLongLoop = 16;
constexpr int kMaxRounds = 5'000'000;

}  // namespace

void Evaluator::markRounds(Term kept, Term finite) {
  if (!flow_.live()) return;
  for (const Round& round : rounds_) {
    Terms& locals = flow_.state.locals;
    locals[round.flags] = flow_.either(locals[round.flags], kept);
    locals[round.flags + 1] = flow_.either(locals[round.flags + 1], finite);
  }
}

void Evaluator::openRound(const Node& node) {
  State& state = flow_.state;
  Round round{flow_.position(), heap_.tick(),     state.locals.size(), {},
              state.memory,     state.justLocked, setUpChanges_};
  for (const std::size_t slot : localsAt(node, *frames_.back().method).readLater)
    round.locals.push_back(local(slot));
  state.locals.insert(state.locals.end(), 2, Term::constant(0));
  rounds_.push_back(std::move(round));
}

Term Evaluator::sameValue(Term a, Term b, Type type) {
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

/// RoundEnd's sameLocals and sameControl.
std::pair<Term, Term> Evaluator::compareRound(const Node& node, const Round& round) {
  const Term no = Term::constant(0);
  if (setUpChanges_ != round.setUpChanges) return {no, no};
  Term control = flow_.negate(flow_.state.locals[round.flags + 1]);
  Term locals = flow_.negate(flow_.state.locals[round.flags]);
  const auto compare = [&](Term before, Term now, bool steers) {
    if (locals.is(0) && (control.is(0) || !steers)) return;
    const Term same = sameValue(before, now, Type::Long);
    locals = flow_.both(locals, same);
    if (steers) control = flow_.both(control, same);
  };
  const LoopLocals& slots = localsAt(node, *frames_.back().method);
  for (std::size_t i = 0; i < round.locals.size(); ++i) {
    compare(round.locals[i], local(slots.readLater[i]), contains(slots.steering, slots.readLater[i]));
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
    compare(before.isDefined() ? before : cell.initial, flow_.state.memory.get(id), true);
  }
  return {locals, control};
}

/// Returns whether another copy must follow.
bool Evaluator::closeRound(const Node& node, bool& mayBeEndless) {
  const Round round = std::move(rounds_.back());
  rounds_.pop_back();
  if (!flow_.live()) return false;
  auto [locals, control] = compareRound(node, round);
  if (inSetUp_ && !(locals.is(0) && control.is(0))) {
    endSetUp();
    std::tie(locals, control) = compareRound(node, round);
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

/// Whether a counted loop ends here although its condition holds.
bool Evaluator::cutsShort(int completed, const Activity& before) {
  if (inSetUp_ || thread_ == nullptr) return false;
  const bool isHeavy = activity_.starts != before.starts || activity_.sharedAccesses != before.sharedAccesses;
  const ast::Method* method = frames_.back().method->syntax;
  const bool isUsers =
      !inLibrary() || (method != nullptr && method->modifiers.annotation("UsersLoop") != nullptr);
  const int shrink = isUsers ? pass_.bounds.shrink : 0;
  if (pass_.shrinks && shrink > 0 && completed >= shrink && (isHeavy || activity_.joins != before.joins)) {
    const std::string sentence = fmt::format("the loop at {} was cut to {} round{}", here(flow_.span),
                                             completed, completed == 1 ? "" : "s");
    if (std::find(pass_.shrunk.begin(), pass_.shrunk.end(), sentence) == pass_.shrunk.end())
      pass_.shrunk.push_back(sentence);
    return true;
  }
  if (completed < kLongLoop) return false;
  if (!pass_.shrinks && shrink > 0 && isHeavy) return pass_.sawLongLoop = true;
  // The first pass does not know yet what is shared, and would run a long loop for nothing.
  if (heap_.pass() > 1) return false;
  heap_.invalidate();
  return true;
}

void Evaluator::loop(const Node& node) {
  if (localsAt(node, *frames_.back().method).onlyDelays) return;
  Junction exit = flow_.junction();
  const Activity before = activity_;
  const std::uint64_t signature = flow_.signature();
  const Restore context(context_);
  const std::uint64_t outer = mix(context_, &node);
  std::uint64_t lastTest = 0;
  std::uint64_t lastWhole = 0;
  int uncounted = 0;
  bool alwaysMoved = true;  // Something was counted in every round, if not by the condition.
  for (int round = 0; flow_.live(); ++round) {
    context_ = mix(outer, static_cast<std::uint64_t>(round));
    const std::size_t position = flow_.position();
    const std::uint64_t prints = activity_.prints;
    flow_.setSignature(0);
    openRound(node);
    bool counted = false;
    const auto steer = [&] {
      const std::uint64_t start = flow_.signature();
      const Restore steering(steering_, &node[0]);
      test(node[0], false, exit);
      const std::uint64_t now = flow_.signature() - start;
      counted = now != std::exchange(lastTest, now) && round > 0;
      if (counted && flow_.live() && cutsShort(node.testsLast ? round + 1 : round, before)) flow_.jump(exit);
    };
    if (!node.testsLast) steer();
    evaluate(node[1]);
    evaluate(node[2]);
    if (node.testsLast) steer();
    const std::uint64_t whole = flow_.signature();
    const bool moved = whole != std::exchange(lastWhole, whole);
    const bool isSilent = flow_.position() == position && activity_.prints == prints;
    // Waiting does not count towards --unroll. After a round that works, one wait is kept because it ends a
    // critical section, and another if it takes a notification from other threads.
    const Value roundsEach = !rounds_.back().mayOnlyWait ? 1 : heap_.isNeeded("notify") ? 3 : 2;
    bool mayBeEndless = false;
    if (!closeRound(node, mayBeEndless)) break;

    alwaysMoved = alwaysMoved && moved && !mayBeEndless;
    if (round >= kMaxRounds) {
      cut(fmt::format("the loop at {} runs more than the limit of {} rounds", here(flow_.span), kMaxRounds),
          false);
    } else if (!mayBeEndless && (counted || (isSilent && (inSetUp_ || (moved && heap_.pass() > 1))))) {
      continue;
    } else if (++uncounted >= roundsEach * (pass_.bounds.unroll + Value{1}) && (round > 0 || lastTest == 0)) {
      // `while (true) { ...; if (++i == 10) break; }` gets a chance to end by itself.
      if (isSilent && moved && !mayBeEndless) heap_.invalidate();
      if (!alwaysMoved || heap_.uncountedLoops.contains(&node)) {
        cut("loop", true);
      } else if (uncounted > kLongLoop || pass_.threads.size() > kMaxThreads / 2 ||
                 pass_.events > kMaxEvents / 2) {
        heap_.uncountedLoops.insert(&node);
        throw Abandoned{};
      }
    }
  }
  flow_.setSignature(signature);
  flow_.bind(exit);
  if (rounds_.empty()) flow_.state.attempts.clear();
}

}  // namespace jmm::frontend
