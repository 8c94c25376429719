// Rounds that may be idle.
//
// An execution with an idle round gives the same outcome as the one that leaves that round out, so the
// search need not follow it. The exception is a round that repeats for ever. A thread therefore stops
// at the end of every idle round, and the encoding keeps such an execution only if the round would see
// the same values again once every other thread has stopped too.

#include <algorithm>

#include "checker/solver/events/unfolder.hpp"

namespace jmm::checker {

void ThreadUnfolder::recordChange(const Place& place, TermId changes) {
  if (program_.cells[index(place.cells.front())].role != Cell::Role::Data) return;
  changes_.push_back({terms_.both(paths_.current().guard, changes), place.address, place.cells});
}

TermId ThreadUnfolder::isOlderThan(const OpenRound& round, TermId address, const std::vector<CellId>& cells) {
  std::vector<CellId> older = cells;
  for (std::size_t i = round.firstAllocation; i < allocations_.size(); ++i) {
    std::erase_if(older, [&](CellId cell) {
      return index(cell) - index(allocations_[i].first) < allocations_[i].count;
    });
  }
  return older.size() == cells.size() ? kTrue : shared_.isOneOf(address, older);
}

TermId ThreadUnfolder::changedIn(const OpenRound& round) {
  TermId changed = kFalse;
  for (std::size_t i = round.firstChange; i < changes_.size(); ++i) {
    const Change& change = changes_[i];
    const TermId happens = paths_.current().certain.has(index(change.happens)) ? kTrue : change.happens;
    changed = terms_.either(changed, terms_.both(happens, isOlderThan(round, change.address, change.cells)));
  }
  return changed;
}

/// A round that ends holding a monitor which it took itself lets go of it again in each repetition.
void ThreadUnfolder::releaseWhileStuck(const OpenRound& round, TermId stuck) {
  const std::vector<EventId> held = paths_.current().held;
  const std::vector<EventId> inRound(events_.begin() + static_cast<std::ptrdiff_t>(round.firstEvent),
                                     events_.end());
  for (const EventId id : held) {
    if (std::ranges::find(inRound, id) == inRound.end()) continue;
    const Event lock = graph_.events[id];
    TermId kept = terms_.both(stuck, lock.guard);
    for (const EventId later : inRound) {
      const Event& unlock = graph_.events[later];
      if (!unlock.is(tag::kMonitor) || !unlock.is(tag::kWrite) || unlock.value != kFalse ||
          !shared_.before[later].has(id))
        continue;
      kept = terms_.both(
          kept, terms_.negation(terms_.both(unlock.guard, terms_.equal(unlock.address, lock.address))));
    }
    if (kept == kFalse) continue;
    const Sequence& exit = sequenceOf(Operation::MonitorExit);
    addFences(exit.before, kept);
    addUnlock({lock.address, lock.cells}, exit.mode, kept);
  }
}

void ThreadUnfolder::stayIn(const OpenRound& round, const RoundEnd& end, TermId condition) {
  const TermId stuck = terms_.both(paths_.current().guard, condition);
  if (stuck == kFalse) return;
  releaseWhileStuck(round, condition);
  for (std::size_t i = round.firstChoice; i < spuriousChoices_.size(); ++i) {
    graph_.fairness.push_back(terms_.negation(terms_.both(stuck, spuriousChoices_[i])));
  }
  Spin spin{stuck, end.stuck == End::Deadlock};
  for (std::size_t i = round.firstEvent; i < events_.size(); ++i) {
    const Event& event = graph_.events[events_[i]];
    if (paths_.current().before.has(events_[i]))
      spin.events.emplace_back(events_[i], isOlderThan(round, event.address, event.cells));
  }
  graph_.spins.push_back(std::move(spin));
  halt(condition);
}

bool ThreadUnfolder::mayRace(const OpenRound& round) const {
  return std::any_of(
      events_.begin() + static_cast<std::ptrdiff_t>(round.firstEvent), events_.end(), [&](EventId id) {
        return graph_.events[id].is(tag::kMemory) && shared_.roleOf(graph_.events[id]) == Cell::Role::Data;
      });
}

void ThreadUnfolder::execute(const Allocate& allocate) {
  allocations_.push_back(allocate);
  if (passes_ == 0) return;
  for (std::uint32_t i = 0; i < allocate.count; ++i) {
    const auto cell = static_cast<CellId>(index(allocate.first) + i);
    if (!graph_.writesOf.contains(cell)) continue;
    // Stands for the new object's default value, which is in no race.
    addWrite({terms_.constant(static_cast<Value>(cell)), {cell}}, tag::kWrite,
             {terms_.constant(program_.cells[index(cell)].initial)});
  }
}

void ThreadUnfolder::execute(const RoundStart& start) {
  rounds_[start.id] = {at_, events_.size(), spuriousChoices_.size(), allocations_.size(), changes_.size()};
}

void ThreadUnfolder::execute(const RoundEnd& end) {
  const OpenRound round = rounds_.at(end.id);
  const TermId quiet = terms_.negation(changedIn(round));
  const TermId idle = terms_.both(quiet, terms_.nonZero(read(end.sameLocals)->value));
  const TermId endless = terms_.both(quiet, terms_.nonZero(read(end.sameControl)->value));

  constexpr std::size_t kDeepestRepeat = 2;
  const bool startsThreads = std::any_of(
      code_.begin() + round.start, code_.begin() + at_,
      [](const Instruction& instruction) { return std::holds_alternative<Start>(instruction.action); });
  if (shared_.options.repeatIdleRounds && idle != kFalse && !repeating_.contains(end.id) &&
      repeating_.size() < kDeepestRepeat && !startsThreads && mayRace(round)) {
    const auto onward = paths_.leave(terms_.negation(idle));
    const auto outer = std::pair(at_, passes_);
    passes_ = passes_ * code_.size() + at_;
    repeating_.insert(end.id);
    runRange(round.start, at_ + 1);
    repeating_.erase(end.id);
    std::tie(at_, passes_) = outer;
    if (onward) paths_.merge({*onward});
    return;
  }

  if (!isEpilogue())
    graph_.fairness.push_back(terms_.implies(terms_.both(paths_.current().guard, idle), endless));
  // A round that changes only what does not steer the loop may also go on to the next.
  stayIn(round, end,
         endless == idle || endless == kFalse ? idle
                                              : terms_.either(idle, terms_.both(endless, terms_.choice())));
}

}  // namespace jmm::checker
