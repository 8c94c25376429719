#pragma once

// What a program has been seen to do that makes the machine work in a slower and more exact way. A search
// starts with no habit, and starts again whenever one is noticed.

#include <bitset>
#include <cstdint>
#include <utility>
#include <vector>

#include "checker/vm/thread.hpp"

namespace jmm::vm {

enum class Habit : std::uint8_t {
  /// It can tell the summary of a ReentrantLock from its bytecode: it parks, or looks at a lock's queue.
  InspectsLocks,
  InspectsPools,   ///< It looks at the counts of a pool.
  LocksThreads,    ///< It uses the monitor of a Thread, so `join` cannot be one step.
  ReadsStates,     ///< Thread.getState
  WaitsLong,       ///< It has a time-out longer than the stall, so sleeps have to be added up.
  SpinsOnClock,    ///< A loop ends only if time passes between two readings.
  SetsProperties,  ///< While threads run, so it matters when the JDK initialises a class.
  IsSteered,       ///< The clock or a wide random draw steers the user's code.
};

class Habits {
 public:
  [[nodiscard]] bool has(Habit habit) const { return (known_ & bit(habit)) != 0; }
  void notice(Habit habit) {
    isNew_ |= !has(habit);
    known_ |= bit(habit);
  }
  /// The permit of a thread that never parks means nothing.
  [[nodiscard]] bool parks(std::size_t thread) const { return parkers_[thread]; }
  void noticePark(std::size_t thread) {
    isNew_ |= !parks(thread);
    parkers_.set(thread);
  }
  /// Whether a habit has been noticed since this was last asked. The step that did so is then worthless.
  bool takeNews() { return std::exchange(isNew_, false); }

  /// Classes of the JDK that were initialised during the search. It is better off doing so beforehand.
  std::vector<Class*> lateClasses;

 private:
  static unsigned bit(Habit habit) { return 1U << static_cast<unsigned>(habit); }

  unsigned known_ = 0;
  std::bitset<kMaxProgramThreads + 2> parkers_;
  bool isNew_ = false;
};

}  // namespace jmm::vm
