#pragma once

// Finds the parts of a step that only add to counters: `synchronized (m) { n++; }`, or an atomic increment
// whose result is dropped. Two of those commute, so one order stands for all, and two loops of a thousand
// rounds take two thousand states and not a million.
//
// A lock counts if it is taken and given up within the step, with nothing else in between that threads
// contend for. All additions to a cell must have the same *guard*, which is that lock or their being atomic.
// Else two could overlap, and the cell is no counter from then on.

#include <tsl/robin_map.h>

#include <optional>

#include "checker/explorer/access_log.hpp"
#include "checker/vm/runtime.hpp"

namespace jmm::explorer {

class Additions {
 public:
  Additions(const vm::Runtime& runtime, AccessLog& log) : vm_(runtime), log_(log) {}

  /// Unless `areSought`, all that the step does are reads and writes.
  void beginStep(bool areSought);
  /// Before the event is added to the log.
  void note(Event& event);
  /// The step depends on that, or changes it, in a way that is no access.
  void touch(Bit bit, bool writes);
  void endStep() { abandon(); }
  /// Of the last step.
  [[nodiscard]] const Footprint& touched() const { return touched_; }

  /// Whether the cell is a monitor or a summarised lock, and no gate of the machine's own.
  [[nodiscard]] bool isLock(vm::Ref object, vm::Cell cell) const;
  /// Whether a cell has turned out to be no counter.
  [[nodiscard]] bool hasNews() const { return hasNews_; }
  void learn() { hasNews_ = false; }
  [[nodiscard]] std::size_t discoveries() const { return guards_.size(); }

 private:
  /// The cell of an old lock, or one of these. A young lock has no name that holds on all paths.
  using Guard = vm::Cell;
  static constexpr Guard kNone = 0, kAtomic = 1, kOwnMonitor = 2;

  /// Whether the event goes on with what may become an addition.
  bool extends(const Event& event);
  bool begins(const Event& event);
  bool isGuarded(const vm::Access& counter, Guard guard);
  /// What was held back turns out to be reads and writes.
  void abandon();

  const vm::Runtime& vm_;
  AccessLog& log_;
  tsl::robin_map<std::uint64_t, Guard> guards_;  ///< By Races::keyOf.
  bool hasNews_ = false;

  Footprint touched_;
  bool areSought_ = false;
  Time since_ = 0;  ///< The events that are held back are those after this.
  std::vector<std::pair<Bit, bool>> held_;
  std::optional<vm::Access> lock_;
  vm::Cell awaited_ = 0;  ///< The next event has to write it.
};

}  // namespace jmm::explorer
