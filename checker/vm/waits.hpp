#pragma once

// Blocking, wait sets and time.
//
// A thread that cannot go on stops before its instruction, and *enlists*: its control block says which cell,
// its *gate*, has to change, and what else may wake it.
//
// A sleep or a short time-out may end at any moment, and then only that thread's clock moves. Time passes for
// all when no thread can do anything but wait for it. Only that uses up a long time-out.

#include <optional>
#include <vector>

#include "checker/vm/habits.hpp"
#include "checker/vm/memory.hpp"

namespace jmm::vm {

/// What can end a wait besides its gate.
struct Patience {
  bool isInterruptible = false;
  bool wakesSpuriously = false;
  std::optional<Slot> nanos;
};

struct Gate {
  enum class Opens : std::uint8_t {
    WhenZero,
    WhenPositive,
    WhenSet,
    Never,            ///< A sleep.
    WhenOthersEnded,  ///< All threads that are no daemons.
    WhenOthersIdle,   ///< The same, but for a pool's workers that wait for a task.
  };

  Opens opens = Opens::WhenZero;
  Access access;
};

enum class Wake : std::uint8_t { NotYet, Open, Notified, TimedOut, Interrupted, Spurious };

struct Move {
  enum class Kind : std::uint8_t { Runs, TimesOut, WakesSpuriously };

  std::uint16_t thread = 0;
  Kind kind = Kind::Runs;
};

class Waits {
 public:
  Waits(Classes& classes, Heap& heap, Threads& threads, Memory& memory, Turn& turn, Habits& habits,
        Slot stallMillis);

  /// The steps that can come next. `spinning`: the threads that can run are known to do so for ever.
  void listMoves(bool spinning, std::vector<Move>& moves) const;
  [[nodiscard]] bool hasLongTimer() const;
  void begin(Move move) { move_ = move.kind; }
  /// Tells the observer of the gates that the step just taken may have shut.
  void end();

  // The running thread calls these. NotYet means that it must stop, and make the same call in its next step.
  /// On Open the gate has been read, and the caller writes it if it takes a lock.
  Wake await(const Gate& gate, const Patience& patience);
  /// Gives up `lock`, waits in `set`, and has the lock again when it returns.
  Wake waitIn(Ref set, const Access& lock, const Patience& patience);
  /// Wakes one or all in a set. If `inOrder`, the first; and those woken take the lock in that order. False
  /// if the thread must stop first.
  bool notify(Ref set, bool all, bool inOrder);
  [[nodiscard]] bool isInWait(const Thread& thread) const { return get(thread, kWoken) != 0; }

  /// `by` is the class whose code takes the monitor.
  bool enterMonitor(Ref object, const Class& by);
  /// Both throw IllegalMonitorStateException. Only the second can be refused.
  void exitMonitor(Ref object);
  bool tryExitMonitor(Ref object);
  [[nodiscard]] bool holds(const Thread& thread, Ref object) const {
    return (heap_[object + kMonitor] & 0xFFFF) == thread.index + 1;
  }

  /// Milliseconds since the program began, as this thread sees them.
  [[nodiscard]] Slot clockOf(const Thread& thread) const { return get(thread, kSkew); }
  [[nodiscard]] Slot latestClock() const;
  void setClock(const Thread& thread, Slot millis) { heap_.setUnhashed(thread.control + kSkew, millis); }
  [[nodiscard]] Slot stallMillis() const { return stallMillis_; }

  /// What an enlisted thread waits for.
  struct Waiting {
    Gate::Opens opens;
    Ref object;  ///< Its wait set, if it is in one, else the object with its gate.
    Cell gate;
    bool isTimed;
    bool isInSet;
    bool isShut;
    Ref gateObject;
    bool isInterruptible;
  };
  [[nodiscard]] std::optional<Waiting> waitingOf(const Thread& thread) const;
  /// For the two gates that wait for the other threads: one that keeps it shut.
  [[nodiscard]] std::optional<std::size_t> firstAwaited(const Thread& thread, Gate::Opens opens) const;
  /// The class of the pool or the timer for which it waits for work, or null.
  [[nodiscard]] const Class* poolOf(const Thread& thread) const;
  [[nodiscard]] Access interruptFlagOf(const Thread& thread) const {
    return Access::to(interrupted_, heap_.referenceAt(thread.control + kJavaThread));
  }

 private:
  enum class Readiness : std::uint8_t { Blocked, Spurious, ShortTimer, LongTimer, Ready };

  [[nodiscard]] Slot get(const Thread& thread, Control cell) const { return heap_[thread.control + cell]; }
  void set(const Thread& thread, Control cell, Slot value);
  /// Whether a spurious wake-up and taking the lock again are one step.
  [[nodiscard]] bool wakesWithItsLock() const;
  [[nodiscard]] Readiness readinessOf(const Thread& thread) const;
  [[nodiscard]] bool isOpen(const Thread& thread, Gate::Opens opens, Cell cell) const;
  [[nodiscard]] bool isOpen(const Thread& thread) const;
  [[nodiscard]] bool isInterrupted(const Thread& thread) const;
  [[nodiscard]] std::vector<Thread*> membersOf(Ref set, Wake phase, bool ofCondition = true) const;
  /// Nothing for a time-out that never passes.
  [[nodiscard]] static std::optional<Slot> millisOf(const Patience& patience);
  [[nodiscard]] bool isLong(const Gate& gate, Slot millis) const;
  void enlist(const Thread& thread, const Gate& gate, const Patience& patience);
  void delist(const Thread& thread);
  void leaveSet(const Thread& thread, Wake phase);
  void passTime(const Thread& thread, Slot millis);

  Heap& heap_;
  Threads& threads_;
  Memory& memory_;
  Turn& turn_;
  Habits& habits_;
  Slot stallMillis_;
  const Field& interrupted_;
  const Class& threadClass_;
  Move::Kind move_ = Move::Kind::Runs;
};

}  // namespace jmm::vm
