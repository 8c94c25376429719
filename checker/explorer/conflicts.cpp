#include "checker/explorer/conflicts.hpp"

#include <limits>
#include <utility>

namespace jmm::explorer {

using Role = vm::Access::Role;

void Conflicts::close(std::size_t thread, Time time) {
  for (Time open = std::exchange(log_.change(thread).openFrom, time) + 1; open <= time; ++open) {
    const Event& event = log_[open];
    if (event.isHead) continue;
    event.isAddition ? closed_.addAddition(event.bit) : closed_.add(event.bit, event.writes);
  }
}

void Conflicts::beginStep(std::size_t thread) {
  closed_ = {};
  close(thread, log_.stateOf(thread).openTo);
  AccessLog::ThreadState& state = log_.change(thread);
  state.openFrom = log_.now();
  state.openTo = std::numeric_limits<Time>::max();
}

void Conflicts::notice(std::uint64_t context) {
  const std::size_t bucket = bucketOf(context);
  if (!points_[bucket] && std::ranges::find(noticed_, bucket) == noticed_.end()) noticed_.push_back(bucket);
}

void Conflicts::check(const Event& event) {
  Time time = log_.latestOn(event.access.cell);
  for (; event.writes && time != 0 && !log_[time].writes; time = log_[time].previous) {
    if (log_[time].thread == event.thread || !isOpen(time)) continue;
    notice(log_[time].context);
    close(log_[time].thread, time);
  }
  time = log_[time].lastWrite;
  if (time == 0 || log_[time].thread == event.thread) return;
  const bool takesOver = log_[time].access.role == Role::Frees && event.access.role == Role::Waits;
  if (takesOver && !isOpen(time)) return;
  if (takesOver) {
    if (!event.isHead) notice(event.context);
    checkAttempt(event.thread, event.access.cell);
  } else if (isOpen(time)) {
    notice(log_[time].context);
  } else {
    return;
  }
  close(log_[time].thread, time);
}

void Conflicts::checkAttempt(std::size_t thread, vm::Cell cell) {
  for (Time time = log_[log_.latestOn(cell)].lastWrite;
       time != 0 && log_[time].thread != thread && isOpen(time); time = log_.writeBefore(time)) {
    if (log_[time].access.role == Role::Waits ||
        (log_[time].access.role == Role::Data && log_[time].access.isUpdate)) {
      notice(log_[time].context);
    }
  }
}

void Conflicts::addTo(Fingerprinter& fingerprint, std::size_t threads) const {
  for (std::size_t thread = 0; thread < threads; ++thread) {
    const AccessLog::ThreadState& state = log_.stateOf(thread);
    std::uint64_t hash = 0;
    for (Time time = state.openFrom + 1; time <= std::min(state.openTo, log_.now()); ++time) {
      const Event& event = log_[time];
      // A plain head stays in the state too, so that no race with it is matched away.
      const bool isQuiet = event.isTrusted || event.isPrivate || event.access.mode == vm::Mode::Volatile;
      const vm::Slot object = event.isHead && isQuiet ? 0 : fingerprint.nameOf(event.access.object);
      if (object == 0) continue;
      const std::uint64_t place =
          static_cast<std::uint64_t>(object) << 32 | (event.access.cell - event.access.object);
      // The order decides which accesses a lock's next holder closes, and the context what a conflict
      // teaches.
      hash = vm::scramble(vm::scramble(hash + place) + (event.isHead ? 0 : 2 * event.context) +
                          (event.writes ? 1 : 0));
    }
    fingerprint.add(static_cast<vm::Slot>(hash));
  }
}

void Conflicts::learn() {
  for (const std::size_t bucket : noticed_) points_[bucket] = true;
  noticed_.clear();
}

}  // namespace jmm::explorer
