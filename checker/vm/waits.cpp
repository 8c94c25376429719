#include "checker/vm/waits.hpp"

#include <array>
#include <limits>

namespace jmm::vm {
namespace {

// kGate holds the gate's offset in its object, Gate::Opens, and these.
constexpr int kOpensShift = 20;
constexpr Slot kOffsetMask = (1 << kOpensShift) - 1;
constexpr Slot kEnlisted = 1 << 24;
constexpr Slot kInterruptible = 1 << 25;
constexpr Slot kSpurious = 1 << 26;
constexpr Slot kShort = 1 << 27;
constexpr Slot kLong = 1 << 28;

// kWoken holds a Wake, with Open for "still in the set", and above it the value that the lock had.
constexpr int kPhaseBits = 3;
constexpr Slot kMonitorEntry = 1 << 16;
/// kTimeLeft is one more than the milliseconds, so that it is 0 only without a timer.
constexpr Slot kExpired = 1;

Wake phaseOf(Slot woken) { return static_cast<Wake>(woken & ((1 << kPhaseBits) - 1)); }
Gate::Opens opensOf(Slot gate) { return static_cast<Gate::Opens>(gate >> kOpensShift & 7); }

Access withRole(Access access, Access::Role role) {
  access.role = role;
  return access;
}

}  // namespace

Waits::Waits(Classes& classes, Heap& heap, Threads& threads, Memory& memory, Turn& turn, Habits& habits,
             Slot stallMillis)
    : heap_(heap),
      threads_(threads),
      memory_(memory),
      turn_(turn),
      habits_(habits),
      stallMillis_(stallMillis),
      interrupted_(classes.field("java/lang/Thread", "interrupted")),
      threadClass_(*interrupted_.holder) {}

void Waits::set(const Thread& thread, Control cell, Slot value) {
  if (get(thread, cell) != value) heap_.set(thread.control + cell, value, cell <= kWaitSet);
}

const Class* Waits::poolOf(const Thread& thread) const {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kIdling{
      {{"java/util/concurrent/ThreadPoolExecutor", "getTask"},
       {"java/util/concurrent/ForkJoinPool", "awaitWork"},
       {"java/util/TimerThread", "mainLoop"}}};
  for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend(); ++frame) {
    const Method& method = *frame->method;
    if (method.holder->origin != Origin::Jdk) break;
    for (const auto& [holder, name] : kIdling) {
      if (method.name == name && method.holder->name == holder) return method.holder;
    }
  }
  return nullptr;
}

std::optional<std::size_t> Waits::firstAwaited(const Thread& thread, Gate::Opens opens) const {
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    const Thread& other = threads_[i];
    if (&other == &thread || get(other, kEnded) != 0 || get(other, kIsDaemon) != 0) continue;
    if (opens == Gate::Opens::WhenOthersEnded || get(other, kGate) == 0 || poolOf(other) == nullptr ||
        readinessOf(other) == Readiness::Ready) {
      return i;
    }
  }
  return std::nullopt;
}

bool Waits::isOpen(const Thread& thread, Gate::Opens opens, Cell cell) const {
  if (opens == Gate::Opens::WhenPositive) return heap_[cell] > 0;
  if (opens <= Gate::Opens::WhenSet) return (heap_[cell] != 0) == (opens == Gate::Opens::WhenSet);
  return opens != Gate::Opens::Never && !firstAwaited(thread, opens);
}

bool Waits::isOpen(const Thread& thread) const {
  const Slot gate = get(thread, kGate);
  return isOpen(thread, opensOf(gate), static_cast<Cell>(get(thread, kGateObject) + (gate & kOffsetMask)));
}

bool Waits::isInterrupted(const Thread& thread) const {
  return (get(thread, kGate) & kInterruptible) != 0 && heap_[interruptFlagOf(thread).cell] != 0;
}

Waits::Readiness Waits::readinessOf(const Thread& thread) const {
  const Slot gate = get(thread, kGate);
  if (gate == 0) return thread.frames.empty() ? Readiness::Blocked : Readiness::Ready;
  const bool inSet = phaseOf(get(thread, kWoken)) == Wake::Open;
  if ((!inSet && get(thread, kRank) <= 1 && isOpen(thread)) || isInterrupted(thread)) return Readiness::Ready;
  if ((gate & kShort) != 0) return Readiness::ShortTimer;
  if ((gate & kLong) != 0)
    return get(thread, kTimeLeft) == kExpired ? Readiness::ShortTimer : Readiness::LongTimer;
  return (gate & kSpurious) != 0 ? Readiness::Spurious : Readiness::Blocked;
}

// A notification in between might as well have chosen the thread, unless an interrupt follows it.
bool Waits::wakesWithItsLock() const { return !memory_.isWritten(interrupted_.variable); }

void Waits::listMoves(bool spinning, std::vector<Move>& moves) const {
  std::array<Readiness, kMaxProgramThreads + 2> readiness;
  Slot soonest = std::numeric_limits<Slot>::max();
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    readiness[i] = readinessOf(threads_[i]);
    if (readiness[i] == Readiness::LongTimer || (readiness[i] > Readiness::Spurious && !spinning)) {
      soonest = std::min(soonest, readiness[i] == Readiness::Ready ? 0 : get(threads_[i], kTimeLeft));
    }
  }
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    const Thread& thread = threads_[i];
    const auto add = [&](Move::Kind kind) { moves.push_back({static_cast<std::uint16_t>(i), kind}); };
    if (readiness[i] == Readiness::Blocked) continue;
    if (readiness[i] == Readiness::Ready) {
      add(Move::Kind::Runs);
    } else if (readiness[i] == Readiness::ShortTimer ||
               (readiness[i] == Readiness::LongTimer && get(thread, kTimeLeft) == soonest)) {
      add(Move::Kind::TimesOut);
    } else if ((get(thread, kGate) & kSpurious) != 0 &&
               (!isInWait(thread) || !wakesWithItsLock() || isOpen(thread))) {
      add(Move::Kind::WakesSpuriously);
    }
  }
}

bool Waits::hasLongTimer() const {
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    if ((get(threads_[i], kGate) & kLong) != 0) return true;
  }
  return false;
}

void Waits::end() {
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    const Thread& thread = threads_[i];
    const Slot gate = get(thread, kGate);
    if (gate == 0 || opensOf(gate) > Gate::Opens::WhenPositive) continue;
    if (phaseOf(get(thread, kWoken)) == Wake::Open && (gate & kSpurious) == 0) continue;
    memory_.attempt(thread, static_cast<Cell>(get(thread, kGateObject) + (gate & kOffsetMask)));
  }
}

std::optional<Slot> Waits::millisOf(const Patience& patience) {
  constexpr Slot kCentury = Slot{1} << 62;
  if (!patience.nanos || *patience.nanos >= kCentury) return std::nullopt;
  return (*patience.nanos + kNanosInMilli - 1) / kNanosInMilli;
}

bool Waits::isLong(const Gate& gate, Slot millis) const {
  return gate.opens != Gate::Opens::Never && millis > stallMillis_;
}

void Waits::enlist(const Thread& thread, const Gate& gate, const Patience& patience) {
  const auto millis = millisOf(patience);
  if (millis && isLong(gate, *millis)) habits_.notice(Habit::WaitsLong);
  set(thread, kGateObject, gate.access.object);
  set(thread, kGate,
      kEnlisted | (gate.access.cell - gate.access.object) | static_cast<Slot>(gate.opens) << kOpensShift |
          (patience.isInterruptible ? kInterruptible : 0) | (patience.wakesSpuriously ? kSpurious : 0) |
          (!millis                 ? 0
           : isLong(gate, *millis) ? kLong
                                   : kShort));
  set(thread, kTimeLeft, millis && habits_.has(Habit::WaitsLong) ? *millis + kExpired : 0);
}

void Waits::delist(const Thread& thread) {
  for (const Control cell : {kGateObject, kGate, kTimeLeft, kSeenBlocked}) set(thread, cell, 0);
}

// A timer ends a millisecond late.
void Waits::passTime(const Thread& thread, Slot millis) {
  const Slot left = get(thread, kTimeLeft);
  bool forAll = left != 0;
  for (std::size_t i = 0; forAll && (get(thread, kGate) & kLong) == 0 && i < threads_.size(); ++i) {
    const Slot other = get(threads_[i], kTimeLeft);
    forAll = readinessOf(threads_[i]) != Readiness::Ready && (other == 0 || other >= left);
  }
  setClock(thread, clockOf(thread) + (left != 0 ? left : millis + 1));
  for (std::size_t i = 0; forAll && i < threads_.size(); ++i) {
    const Thread& other = threads_[i];
    if (&other == &thread) continue;
    setClock(other, clockOf(other) + left - kExpired);
    if (get(other, kTimeLeft) != 0)
      set(other, kTimeLeft, std::max(get(other, kTimeLeft) - left, Slot{0}) + kExpired);
  }
}

Slot Waits::latestClock() const {
  Slot latest = 0;
  for (std::size_t i = 0; i < threads_.size(); ++i) latest = std::max(latest, clockOf(threads_[i]));
  return latest;
}

Wake Waits::await(const Gate& gate, const Patience& patience) {
  const Thread& thread = *turn_.thread;
  const bool hasCell = gate.opens <= Gate::Opens::WhenSet;
  const bool resumed = get(thread, kGate) != 0;
  const bool open = isOpen(thread, gate.opens, gate.access.cell);
  const bool interrupted = patience.isInterruptible && heap_[interruptFlagOf(thread).cell] != 0;
  const auto millis = millisOf(patience);
  if (!resumed) {
    const bool timesOut = millis && !isLong(gate, *millis) && !habits_.has(Habit::WaitsLong);
    const bool mustStop =
        (hasCell && memory_.stopsBefore(gate.access)) ||
        (patience.isInterruptible && memory_.stopsBefore(interruptFlagOf(thread))) ||
        (habits_.has(Habit::ReadsStates) && memory_.observer() != nullptr && !thread.top().isOneStep) ||
        gate.opens >= Gate::Opens::WhenOthersEnded;
    if (mustStop || !(open || interrupted || timesOut)) {
      enlist(thread, gate, patience);
      return Wake::NotYet;
    }
  }
  // A thread that could have given up would have noticed if the gate had opened later.
  const bool onlyWaits = open && !interrupted && !millis;
  if (hasCell) memory_.read(withRole(gate.access, onlyWaits ? Access::Role::Waits : Access::Role::Data));
  if (patience.isInterruptible && !open) memory_.read(interruptFlagOf(thread));
  if (patience.isInterruptible && open)
    memory_.touch(interruptFlagOf(thread).object, interruptFlagOf(thread).cell, false);
  Wake wake = open ? Wake::Open : interrupted ? Wake::Interrupted : Wake::TimedOut;
  if (wake == Wake::TimedOut && resumed && move_ == Move::Kind::WakesSpuriously) wake = Wake::Spurious;
  if (wake == Wake::TimedOut) passTime(thread, millis.value_or(0));
  if (resumed) delist(thread);
  return wake;
}

std::vector<Thread*> Waits::membersOf(Ref waitSet, Wake phase, bool ofCondition) const {
  std::vector<Thread*> members;
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    Thread& thread = threads_[i];
    if (get(thread, kWaitSet) == waitSet && phaseOf(get(thread, kWoken)) == phase &&
        (get(thread, kRank) != 0) == ofCondition)
      members.push_back(&thread);
  }
  std::ranges::stable_sort(members, {}, [&](const Thread* one) { return get(*one, kRank); });
  return members;
}

/// The thread now waits for its lock and nothing else.
void Waits::leaveSet(const Thread& thread, Wake phase) {
  const Slot woken = get(thread, kWoken);
  if (const Slot rank = get(thread, kRank); rank != 0) {
    for (const Thread* other : membersOf(static_cast<Ref>(get(thread, kWaitSet)), phaseOf(woken))) {
      if (get(*other, kRank) > rank) set(*other, kRank, get(*other, kRank) - 1);
    }
  }
  for (const Control cell : {kWaitSet, kRank, kTimeLeft, kSeenBlocked}) set(thread, cell, 0);
  set(thread, kWoken, woken >> kPhaseBits << kPhaseBits | static_cast<Slot>(phase));
  set(thread, kGate, kEnlisted | (get(thread, kGate) & kOffsetMask));
}

Wake Waits::waitIn(Ref waitSet, const Access& lock, const Patience& patience) {
  const Thread& thread = *turn_.thread;
  const Gate gate{Gate::Opens::WhenZero, withRole(lock, Access::Role::Waits)};
  // The set and its order go by the lock's cell.
  memory_.touch(lock.object, lock.cell, true);
  if (!isInWait(thread)) {
    const Access release = withRole(lock, Access::Role::Frees);
    if (memory_.stopsBefore(release)) return Wake::NotYet;
    // A monitor's waiters have no order.
    if (waitSet != lock.object) set(thread, kRank, std::ssize(membersOf(waitSet, Wake::Open)) + 1);
    set(thread, kWoken, heap_[lock.cell] << kPhaseBits | static_cast<Slot>(Wake::Open));
    set(thread, kWaitSet, waitSet);
    memory_.write(release, 0);
    enlist(thread, gate, patience);
    return Wake::NotYet;
  }
  if (phaseOf(get(thread, kWoken)) == Wake::Open) {
    if (move_ == Move::Kind::TimesOut) passTime(thread, millisOf(patience).value_or(0));
    if (move_ == Move::Kind::Runs) memory_.read(interruptFlagOf(thread));
    constexpr std::array kPhases{Wake::Interrupted, Wake::TimedOut, Wake::Spurious};
    leaveSet(thread, kPhases.at(static_cast<std::size_t>(move_)));
    if (move_ != Move::Kind::WakesSpuriously || !wakesWithItsLock()) return Wake::NotYet;
  }
  const Slot woken = get(thread, kWoken);
  leaveSet(thread, phaseOf(woken));
  await(gate, {});
  memory_.write(gate.access, woken >> kPhaseBits);
  set(thread, kWoken, 0);
  return phaseOf(woken);
}

bool Waits::notify(Ref waitSet, bool all, bool inOrder) {
  std::vector<Thread*> woken = membersOf(waitSet, Wake::Open, inOrder);
  if (inOrder && !all && !woken.empty()) woken = {woken.front()};
  // A waiter that leaves by itself does so without the lock, so that and this do not commute.
  for (const Thread* waiter : woken) {
    if (readinessOf(*waiter) >= Readiness::ShortTimer && readinessOf(*waiter) != Readiness::LongTimer &&
        !turn_.atHead() && !turn_.thread->top().isOneStep) {
      return false;
    }
    if (memory_.stopsBefore(interruptFlagOf(*waiter))) return false;
  }
  if (!all && woken.size() > 1) {
    const auto count = static_cast<std::uint32_t>(woken.size());
    const auto chosen = turn_.choose(count, count);
    if (!chosen) return false;
    woken = {woken[*chosen]};
  }
  for (const Thread* waiter : woken) {
    memory_.read(interruptFlagOf(*waiter));
    const auto lock = static_cast<Ref>(get(*waiter, kGateObject));
    const Slot ahead = inOrder ? std::ssize(membersOf(lock, Wake::Notified)) : 0;
    memory_.touch(lock, lock + (get(*waiter, kGate) & kOffsetMask), true);
    leaveSet(*waiter, Wake::Notified);
    if (!inOrder) continue;
    set(*waiter, kWaitSet, lock);
    set(*waiter, kRank, ahead + 1);
  }
  return true;
}

bool Waits::enterMonitor(Ref object, const Class& by) {
  const Thread& thread = *turn_.thread;
  const Cell cell = object + kMonitor;
  if (by.origin != Origin::Jdk && heap_.classOf(object).extends(threadClass_))
    habits_.notice(Habit::LocksThreads);
  if (holds(thread, object)) {
    heap_.set(cell, heap_[cell] + kMonitorEntry);
    return true;
  }
  const Slot owned = kMonitorEntry + thread.index + 1;
  if (!memory_.followsWrite(Access::kSignals, object) && heap_[cell] == 0 && get(thread, kGate) == 0) {
    memory_.noteUnfollowed(Access::toSignal(object, kMonitor, Access::Role::Waits), true);
    heap_.set(cell, owned);
    return true;
  }
  const Access access = Access::toSignal(object, kMonitor, Access::Role::Waits);
  if (await({Gate::Opens::WhenZero, access}, {}) == Wake::NotYet) return false;
  memory_.write(access, owned);
  return true;
}

void Waits::exitMonitor(Ref object) {
  if (!holds(*turn_.thread, object)) {
    throw JavaError{"java/lang/IllegalMonitorStateException", "current thread is not owner"};
  }
  const Cell cell = object + kMonitor;
  if (heap_[cell] >= 2 * kMonitorEntry) {
    heap_.set(cell, heap_[cell] - kMonitorEntry);
  } else {
    memory_.write(Access::toSignal(object, kMonitor, Access::Role::Frees), 0);
  }
}

bool Waits::tryExitMonitor(Ref object) {
  if (memory_.stopsBefore(Access::toSignal(object, kMonitor, Access::Role::Frees))) return false;
  exitMonitor(object);
  return true;
}

std::optional<Waits::Waiting> Waits::waitingOf(const Thread& thread) const {
  const Slot gate = get(thread, kGate);
  if (gate == 0) return std::nullopt;
  const bool inSet = phaseOf(get(thread, kWoken)) == Wake::Open;
  return Waiting{opensOf(gate),
                 static_cast<Ref>(get(thread, inSet ? kWaitSet : kGateObject)),
                 static_cast<Cell>(get(thread, kGateObject) + (gate & kOffsetMask)),
                 (gate & (kShort | kLong)) != 0,
                 inSet,
                 inSet || !isOpen(thread),
                 static_cast<Ref>(get(thread, kGateObject)),
                 (gate & kInterruptible) != 0};
}

}  // namespace jmm::vm
