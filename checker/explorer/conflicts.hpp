#pragma once

// Where threads have to be switched. This is the explorer's partial-order reduction.
//
// A step is one access, its head, and then all that its thread does up to the next *switch point*. At first
// there is none. The accesses after the head stay *open* until their thread moves again. If another thread
// touches the cell of an open access, and one of the two writes, that access might have come later with
// another result: its place in the code, with its calling context, becomes a switch point, and the search
// starts again.
//
// A search that finds no such conflict has missed nothing. Take a shortest execution that is no reordering of
// whole steps. It has a thread paused in the middle of a step while others run up to an access that conflicts
// with the rest of that step. The search also runs that whole step and then those others, and sees the
// conflict. For that to survive the matching of states, the open accesses are part of the state.
//
// Giving up a lock does not conflict with taking it, since the taker could not have gone first. It closes the
// giver's accesses so far, and makes the taking a switch point so that others get their turn before.

#include <vector>

#include "checker/explorer/access_log.hpp"
#include "checker/explorer/fingerprint.hpp"

namespace jmm::explorer {

class Conflicts {
 public:
  /// Without `reduces`, every access is a switch point.
  Conflicts(AccessLog& log, bool reduces) : log_(log), points_(kBuckets, !reduces) {}

  [[nodiscard]] bool isSwitchPoint(std::uint64_t context) const { return points_[bucketOf(context)]; }
  [[nodiscard]] bool isOpen(Time time) const {
    const AccessLog::ThreadState& state = log_.stateOf(log_[time].thread);
    return time > state.openFrom && time <= state.openTo && !log_[time].isHead;
  }

  void beginStep(std::size_t thread);
  void endStep(std::size_t thread) { log_.change(thread).openTo = log_.now(); }
  /// Before the event is added to the log.
  void check(const Event& event);
  /// The thread waits for a lock in this cell.
  void checkAttempt(std::size_t thread, vm::Cell cell);

  /// The accesses that the last step closed. A conflict with one of those could no longer be seen.
  [[nodiscard]] const Footprint& closed() const { return closed_; }
  void addTo(Fingerprinter& fingerprint, std::size_t threads) const;

  [[nodiscard]] bool hasNews() const { return !noticed_.empty(); }
  /// Only now do the conflicts that were found change where steps end.
  void learn();

 private:
  /// Contexts that share a bucket cost only a needless switch.
  static constexpr std::size_t kBuckets = 1 << 20;
  static std::size_t bucketOf(std::uint64_t context) { return vm::scramble(context) % kBuckets; }

  void notice(std::uint64_t context);
  /// The open accesses of a thread up to that time.
  void close(std::size_t thread, Time time);

  AccessLog& log_;
  Footprint closed_;
  std::vector<bool> points_;
  std::vector<std::size_t> noticed_;
};

}  // namespace jmm::explorer
