#include "checker/solver/analysis/thread_machine.hpp"

#include <algorithm>
#include <tuple>

#include "core/program/outcome_reader.hpp"
#include "core/result/errors.hpp"

namespace jmm::checker {
namespace {

using Kind = Term::Kind;

/// Each choice costs a level of recursion.
constexpr std::ptrdiff_t kMostChoices = 1000;

std::vector<TermId> operandsOf(const Term& term) {
  if (term.kind == Kind::Select) return {term.a, term.b, term.c};
  if (term.kind == Kind::Operation) return {term.a, term.b};
  return {};
}

bool isResultOfAccess(const Term& term) { return term.kind == Kind::Read || term.kind == Kind::Silent; }

}  // namespace

ThreadMachine::ThreadMachine(const Program& program, const EventGraph& graph, ThreadId thread,
                             BitSet& directions, std::int64_t& budget)
    : graph_(graph), directions_(&directions), budget_(&budget) {
  const auto first = std::ranges::find(graph.events, thread, &Event::thread);
  if (first != graph.events.end() && !program.threads[index(thread)].runsFromStart) started_ = first->guard;
  schedule(listEffects(program, thread), findFreeConditions(thread));
  if (std::ranges::count(commands_, Command::Kind::Choose, &Command::kind) > kMostChoices) throw TooLarge();
  assignSlots();
  settle({.slots = std::vector<Value>(slotCount_)});
}

/// The thread's accesses, branches and halts, in program order.
std::vector<ThreadMachine::Command> ThreadMachine::listEffects(const Program& program,
                                                               ThreadId thread) const {
  std::multimap<EventId, Command> placed;
  for (std::uint32_t i = 0; i < graph_.branches.size(); ++i) {
    const Branch& branch = graph_.branches[i];
    if (branch.site.stop.thread == thread)
      placed.emplace(branch.before, Command{Command::Kind::Branch, i, {branch.guard, branch.taken}});
  }
  for (const Halt& halt : graph_.halts) {
    if (halt.stop.thread == thread && rankOf(program, halt.stop))
      placed.emplace(halt.before, Command{Command::Kind::Halt, 0, {halt.reached}});
  }
  for (EventId id = 0; id < graph_.size(); ++id) {
    const Event& event = graph_.events[id];
    if (event.thread() != thread || !event.is(tag::kMemory)) continue;
    const TermId written = event.is(tag::kWrite) ? event.value : kFalse;
    placed.emplace(id, Command{Command::Kind::Access, id, {event.guard, event.address, written}});
  }
  std::vector<Command> effects;
  effects.reserve(placed.size());
  for (auto& entry : placed) effects.push_back(std::move(entry.second));
  return effects;
}

/// By term: whether the machine chooses it.
std::vector<bool> ThreadMachine::findFreeConditions(ThreadId thread) const {
  const Terms& terms = graph_.terms;
  std::vector<bool> free(terms.size());
  for (const TermId finished : graph_.finished) free[index(finished)] = true;
  for (const Event& event : graph_.events) {
    if (event.thread() == thread) free[index(event.guard)] = false;
  }
  free[index(graph_.finished[index(thread)])] = false;

  // A value that only another thread knows makes the nearest condition above it free.
  std::vector<bool> foreign(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto id = static_cast<TermId>(i);
    const Term& term = terms[id];
    const std::vector<TermId> operands = operandsOf(term);
    const bool unknown =
        isResultOfAccess(term) ? graph_.events[static_cast<EventId>(term.number)].thread() != thread
        : operands.empty()     ? term.kind != Kind::Constant
                           : std::ranges::any_of(operands, [&](TermId one) { return foreign[index(one)]; });
    if (unknown) (terms.isCondition(id) ? free : foreign)[i] = true;
  }
  return free;
}

bool ThreadMachine::isFixed(TermId term) const {
  return term == started_ || graph_.terms[term].kind == Kind::Constant;
}

/// A choice is made just before its first use, and any other term as soon as its operands are known.
void ThreadMachine::schedule(std::vector<Command> effects, const std::vector<bool>& free) {
  const Terms& terms = graph_.terms;
  std::vector<std::size_t> firstUse(terms.size(), effects.size());
  std::map<EventId, std::size_t> effectOf;
  for (std::size_t i = effects.size(); i-- > 0;) {
    for (const TermId operand : effects[i].operands) firstUse[index(operand)] = i;
    if (effects[i].kind == Command::Kind::Access) effectOf[effects[i].subject] = i;
  }
  for (std::size_t i = terms.size(); i-- > 0;) {
    if (free[i] || isFixed(static_cast<TermId>(i))) continue;
    for (const TermId operand : operandsOf(terms[static_cast<TermId>(i)]))
      firstUse[index(operand)] = std::min(firstUse[index(operand)], firstUse[i]);
  }

  std::vector<std::vector<Command>> before(effects.size());
  std::vector<std::size_t> ready(terms.size());
  for (std::uint32_t i = 0; i < terms.size(); ++i) {
    const auto id = static_cast<TermId>(i);
    if (firstUse[i] == effects.size() || isFixed(id)) continue;
    if (free[i]) {
      before[ready[i] = firstUse[i]].push_back({Command::Kind::Choose, i, {}, id});
      continue;
    }
    const std::vector<TermId> operands = operandsOf(terms[id]);
    for (const TermId operand : operands) ready[i] = std::max(ready[i], ready[index(operand)]);
    if (operands.empty()) {
      const auto access = effectOf.find(static_cast<EventId>(terms[id].number));
      ensure(isResultOfAccess(terms[id]) && access != effectOf.end(), "a thread uses a value of another");
      effects[access->second].result = id;
      ready[i] = access->second + 1;
    }
    ensure(ready[i] <= firstUse[i], "a value is used before it is read");
    if (!operands.empty()) before[ready[i]].push_back({Command::Kind::Compute, i, operands, id});
  }
  for (std::size_t i = 0; i < effects.size(); ++i) {
    std::ranges::move(before[i], std::back_inserter(commands_));
    commands_.push_back(std::move(effects[i]));
  }
}

/// Backwards, so that a term has its slot from its last use up to its definition.
void ThreadMachine::assignSlots() {
  constexpr Slot kNone = ~Slot{0};
  slotOf_.assign(graph_.terms.size(), kNone);
  std::vector<Slot> spare;
  for (auto step = commands_.rbegin(); step != commands_.rend(); ++step) {
    if (step->result != kFalse) spare.push_back(slotOf_[index(step->result)]);
    for (const TermId operand : step->operands) {
      if (isFixed(operand) || slotOf_[index(operand)] != kNone) continue;
      if (spare.empty()) spare.push_back(slotCount_++);
      step->freed.push_back(slotOf_[index(operand)] = spare.back());
      spare.pop_back();
    }
  }
}

Value ThreadMachine::valueOf(const Frame& frame, TermId term) const {
  return term == started_ ? 1 : isFixed(term) ? graph_.terms[term].number : frame.slots[slotOf_[index(term)]];
}

void ThreadMachine::finishCommand(Frame& frame, Value result) const {
  const Command& step = commands_[frame.step++];
  for (const Slot slot : step.freed) frame.slots[slot] = 0;
  if (step.result != kFalse) frame.slots[slotOf_[index(step.result)]] = result;
}

/// Runs up to the next access, the next choice or the end.
ThreadMachine::StateId ThreadMachine::settle(Frame frame) {
  constexpr std::int64_t kStepCost = 4;
  constexpr std::int64_t kStateCost = 100;
  for (; frame.step < commands_.size(); *budget_ -= kStepCost) {
    const Command& step = commands_[frame.step];
    const auto operand = [&](std::size_t i) { return valueOf(frame, step.operands[i]); };
    if (step.kind == Command::Kind::Choose || (step.kind == Command::Kind::Access && operand(0) != 0)) break;
    Value result = 0;
    if (step.kind == Command::Kind::Compute) {
      const Term& term = graph_.terms[step.result];
      result = term.kind == Kind::Select ? operand(operand(0) != 0 ? 1 : 2)
                                         : evaluate(term.op, term.type, operand(0), operand(1));
    } else if (operand(0) != 0) {
      if (step.kind == Command::Kind::Branch) directions_->add(2 * step.subject + (operand(1) != 0 ? 1 : 0));
      frame.stoppedShort |= step.kind == Command::Kind::Halt;
    }
    finishCommand(frame, result);
  }
  if ((*budget_ -= kStateCost + 2 * std::int64_t{slotCount_}) < 0) throw TooLarge();

  const auto [entry, isNew] = ids_.try_emplace(std::move(frame), static_cast<StateId>(states_.size()));
  if (isNew) {
    frames_.push_back(&entry->first);
    states_.emplace_back();
    successors_.emplace_back();
    State state = describe(entry->first, entry->second);
    states_[entry->second] = std::move(state);
  }
  return entry->second;
}

ThreadMachine::State ThreadMachine::describe(const Frame& frame, StateId id) {
  State state{frame.passed};
  if (frame.step == commands_.size()) {
    state.mayEnd = !frame.stoppedShort;
  } else if (const Command& step = commands_[frame.step]; step.kind == Command::Kind::Access) {
    const std::vector<CellId>& cells = graph_.events[step.subject].cells;
    const auto cell = std::ranges::find(cells, valueOf(frame, step.operands[1]),
                                        [](CellId one) { return static_cast<Value>(one); });
    state.next = {
        {step.subject, cell != cells.end() ? *cell : cells.front(), valueOf(frame, step.operands[2]), id}};
  } else {
    for (const Value choice : {0, 1}) {
      Frame chosen = frame;
      finishCommand(chosen, choice);
      const StateId next = settle(std::move(chosen));
      state.mayEnd |= states_[next].mayEnd;
      state.next.insert(state.next.end(), states_[next].next.begin(), states_[next].next.end());
    }
    std::ranges::sort(state.next, {}, &Access::at);
    const auto same = [](const Access& a, const Access& b) { return a.at == b.at; };
    state.next.erase(std::unique(state.next.begin(), state.next.end(), same), state.next.end());
    *budget_ -= static_cast<std::int64_t>(state.next.size() * sizeof(Access));
  }
  return state;
}

bool ThreadMachine::notesSilence(const Access& write) const {
  return commands_[frames_[write.at]->step].result != kFalse;
}

ThreadMachine::StateId ThreadMachine::after(const Access& access, Value result) {
  if (const auto known = successors_[access.at].find(result); known != successors_[access.at].end())
    return known->second;
  Frame frame = *frames_[access.at];
  frame.passed = access.event + 1;
  finishCommand(frame, result);
  const StateId next = settle(std::move(frame));
  return successors_[access.at][result] = next;
}

}  // namespace jmm::checker
