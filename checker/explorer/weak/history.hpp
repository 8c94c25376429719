#pragma once

// The writes to a cell that a thread may still see. A write is *hidden* from a thread that knows a later one
// which supersedes it. For a plain read that is by happens-before alone; a coherent read also goes by what it
// and others have read.

#include <vector>

#include "checker/explorer/access_log.hpp"

namespace jmm::explorer {

/// What a thread knows, or what it would come to know by acquiring.
struct Knowledge {
  Views::Id view = Views::kEmpty;
  std::uint16_t thread = 0;
  Time own = 0;                     ///< That thread's accesses up to here.
  Views::Id loads = Views::kEmpty;  ///< More writes, which only its loads respect.
  Time cover = 0;                   ///< All up to here, thanks to a final field.
  /// A volatile access comes after the volatile writes from here on, in the synchronization order.
  Time volatileFrom = ~Time{0};
};

class History {
 public:
  /// Beside each event of the log.
  struct Detail {
    vm::Slot value = 0;
    vm::Slot before = 0;
    /// A bit for each earlier write to the cell, the nearest lowest, and the sign for all beyond: those that
    /// it supersedes for plain reads, and for coherent ones.
    std::int64_t hides = -1;
    std::int64_t follows = -1;
    std::uint32_t rank = 0;  ///< Of a write among those to its cell, from 1.
    /// For an update of a stale value: an earlier write that follows what it read, and so follows it.
    Time overtaker = 0;
    AccessLog::ThreadState state;  ///< Its thread's, just before.
  };

  explicit History(const AccessLog& log) : log_(log), details_(1) {}

  [[nodiscard]] const Detail& operator[](Time time) const { return details_[time]; }
  /// Call it just before the event is added to the log. `knowledge` is its thread's.
  void add(const Event& event, vm::Slot value, vm::Slot before, const Knowledge& knowledge, bool isWatched);
  void cutTo(std::size_t events) { details_.resize(events); }

  [[nodiscard]] bool knows(const Knowledge& knowledge, Time time) const {
    const Event& event = log_[time];
    return (event.thread == knowledge.thread && time <= knowledge.own) || time <= knowledge.cover ||
           log_.views().timeOf(knowledge.view, event.thread) >= time ||
           (event.writes && log_.views().timeOf(knowledge.loads, event.thread) >= time);
  }

  /// Calls `each(write, value, isKnown, isHidden)` from the latest back, until all the rest are hidden. The
  /// initial value is write 0.
  template <class Each>
  void scan(vm::Cell cell, const Knowledge& knowledge, bool isCoherent, Each each) const {
    std::int64_t hidden = 0;
    bool knowsAny = false;
    vm::Slot initial = 0;
    observed_.clear();
    for (Time time = log_.latestOn(cell); time != 0 && hidden != -1; time = log_[time].previous) {
      if (!isCoherent) time = log_[time].lastWrite;
      if (time == 0) break;
      ++looks_;
      const Event& event = log_[time];
      if (!event.writes) {
        if (event.isCoherent() && knows(knowledge, time) && std::ranges::count(observed_, event.source) == 0)
          observed_.push_back(event.source);
        looks_ += observed_.size() / 8;
        continue;
      }
      const bool isKnown = knows(knowledge, time) || std::ranges::count(observed_, time) > 0 ||
                           (event.access.mode == vm::Mode::Volatile && time >= knowledge.volatileFrom);
      const Time overtaker = isCoherent ? details_[time].overtaker : 0;
      const bool isHidden = (hidden & 1) != 0 || (overtaker != 0 && knows(knowledge, overtaker));
      hidden >>= 1;
      if (isKnown || isHidden) hidden |= isCoherent ? details_[time].follows : details_[time].hides;
      knowsAny |= isKnown;
      initial = details_[time].before;
      each(time, details_[time].value, isKnown, isHidden);
    }
    if (!knowsAny) each(Time{0}, initial, true, false);
  }

  /// Of two writes to one cell: whether the first supersedes the second.
  [[nodiscard]] bool supersedes(Time later, Time earlier, bool isCoherent) const {
    return later > earlier && covers(details_[later], earlier, isCoherent);
  }
  /// Of two writes of one value: whether to read the earlier one leaves the reader free to do all that it
  /// could after the later one.
  [[nodiscard]] bool leavesFreer(Time earlier, Time later) const;
  /// Whether a read of the write can learn anything from it.
  [[nodiscard]] bool passesOn(Time write) const {
    return log_[write].released != 0 || log_[write].view != Views::kEmpty ||
           details_[write].state.storeFenceAt != 0;
  }
  /// Whether the write may be its cell's last in the order of coherence.
  [[nodiscard]] bool mayBeLast(vm::Cell cell, Time write) const;
  /// The write of the atomic update that has read that write, or with 0 the initial value. 0 if there is
  /// none.
  [[nodiscard]] Time updateOf(vm::Cell cell, Time write) const;
  /// The accesses that have been looked at so far. A loop that stores can make a history very long.
  [[nodiscard]] std::uint64_t looks() const { return looks_; }
  void countLooks(std::uint64_t count) const { looks_ += count; }

 private:
  [[nodiscard]] std::int64_t maskOf(vm::Cell cell, const Knowledge& knowledge, bool isCoherent) const;
  [[nodiscard]] bool covers(const Detail& later, Time earlier, bool isCoherent) const {
    const std::uint32_t bit = std::min(later.rank - details_[earlier].rank - 1, 63U);
    return earlier == 0 || ((isCoherent ? later.follows : later.hides) >> bit & 1) != 0;
  }
  /// Nothing comes between an update and the write that it read. Adds what that implies for a new write.
  void applyAtomicity(const Event& write, Detail& detail) const;

  const AccessLog& log_;
  std::vector<Detail> details_;
  mutable std::vector<Time> observed_;
  mutable std::uint64_t looks_ = 0;
};

}  // namespace jmm::explorer
