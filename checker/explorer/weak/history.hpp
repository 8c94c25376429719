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
  /// initial value is write 0. The cell has been written.
  template <class Each>
  void scan(vm::Cell cell, const Knowledge& knowledge, bool isCoherent, Each each) const {
    std::int64_t hidden = 0;
    bool knowsAny = false;
    vm::Slot initial = 0;
    observed_.clear();
    for (Time time = log_.latestOn(cell); time != 0 && hidden != -1; time = log_[time].previous) {
      if (!isCoherent) time = log_[time].lastWrite;
      if (time == 0) break;
      const Event& event = log_[time];
      if (!event.writes) {
        if (event.isCoherent() && knows(knowledge, time)) observed_.push_back(event.source);
        continue;
      }
      const bool isKnown = knows(knowledge, time) || std::ranges::count(observed_, time) > 0 ||
                           (event.access.mode == vm::Mode::Volatile && time >= knowledge.volatileFrom);
      const bool isHidden = (hidden & 1) != 0;
      hidden >>= 1;
      if (isKnown || isHidden) hidden |= isCoherent ? details_[time].follows : details_[time].hides;
      knowsAny |= isKnown;
      initial = details_[time].before;
      each(time, details_[time].value, isKnown, isHidden);
    }
    if (!knowsAny) each(Time{0}, initial, true, false);
  }

  /// Whether an atomic update has read that write, or with 0 the initial value, and written.
  [[nodiscard]] bool isUpdated(vm::Cell cell, Time write) const;

 private:
  [[nodiscard]] std::int64_t maskOf(vm::Cell cell, const Knowledge& knowledge, bool isCoherent) const;

  const AccessLog& log_;
  std::vector<Detail> details_;
  mutable std::vector<Time> observed_;
};

}  // namespace jmm::explorer
