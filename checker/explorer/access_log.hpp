#pragma once

// The shared accesses of the current path, linked by cell, with happens-before among them. It can be cut
// back.

#include <vector>

#include "checker/explorer/footprints.hpp"
#include "checker/explorer/views.hpp"
#include "checker/vm/memory.hpp"

namespace jmm::explorer {

constexpr bool acquires(vm::Mode mode) { return mode == vm::Mode::Acquire || mode == vm::Mode::Volatile; }
constexpr bool releases(vm::Mode mode) { return mode == vm::Mode::Release || mode == vm::Mode::Volatile; }

struct Event {
  vm::Access access;
  bool writes = false;
  bool isHead = false;
  bool isTrusted = false;  ///< A thread-safe class of the JDK at its own fields.
  std::uint16_t thread = 0;
  Bit bit = kNoBit;
  vm::Mode declared = vm::Mode::Plain;  ///< Before an envelope strengthened it.
  bool isPrivate = false;               ///< Its object is not yet shared.
  bool isFinal = false;                 ///< The program has halted, and its result is being read.
  bool isMonitor = false, isElement = false;
  bool isEarly = false;         ///< It, or the read of its update, took a value that is yet to be written.
  bool isAddition = false;      ///< See additions.hpp.
  bool bindsLoadsOnly = false;  ///< What it acquires does not come before its thread's writes.
  Time source = 0;  ///< The write that it reads; for a write, that which its update read, or the one before.
  Time otherSource = 0;  ///< Of a torn read, the later of its two writes.
  Time previous = 0;     ///< On the same cell.
  Time lastWrite = 0;    ///< On the same cell, itself included.
  /// For a write, what a read of it acquires: `view`, and its own thread up to `released`.
  Views::Id view = Views::kEmpty;
  Time released = 0;
  /// `view` without the earlier volatile writes, with which in Java only a volatile read synchronizes.
  Views::Id ownView = Views::kEmpty;
  std::uint64_t context = 0;
  const vm::Method* method = nullptr;  ///< With `instruction`, the user's code that led to it, if any.
  std::uint32_t instruction = 0;

  [[nodiscard]] bool isCoherent() const { return access.mode != vm::Mode::Plain || access.isUpdate; }
  /// For a write: whether it comes right after its source in the order of coherence.
  [[nodiscard]] bool updatesSource() const { return access.isUpdate && !isEarly; }
  [[nodiscard]] vm::Site site() const { return {method, method->code->lineAt(instruction)}; }
};

class AccessLog {
 public:
  struct ThreadState {
    Views::Id view = Views::kEmpty;
    Views::Id unfenced = Views::kEmpty;  ///< What its next acquire fence brings.
    Views::Id fenced = Views::kEmpty;    ///< With `fencedAt`, what its last release fence passes on.
    Time fencedAt = 0;
    Time releasedAt = 0;
    Time openFrom = 0;  ///< Its open accesses are those after this, up to `openTo`; see conflicts.hpp.
    Time openTo = 0;
    // Only an envelope uses these; see weak/envelope.hpp.
    Views::Id loads =
        Views::kEmpty;  ///< Writes that its loads respect, thanks to a fence for only loads or stores.
    Views::Id unfencedLoads = Views::kEmpty;
    Time storeFenceAt = 0;
    Views::Id ahead = Views::kEmpty;  ///< What it depends on by way of loose reads.
    Time aheadUntil = 0;              ///< Just after the latest write that one of those saw.
  };

  struct Mark {
    std::size_t events, views, changes;
  };

  AccessLog();

  [[nodiscard]] Time now() const { return static_cast<Time>(events_.size() - 1); }
  [[nodiscard]] const Event& operator[](Time time) const { return events_[time]; }
  /// 0 if the path has not touched the cell.
  [[nodiscard]] Time latestOn(vm::Cell cell) const { return cell < latest_.size() ? latest_[cell] : 0; }
  [[nodiscard]] const ThreadState& stateOf(std::size_t thread) const { return threads_[thread]; }
  ThreadState& change(std::size_t thread);
  /// Whether that access happens-before what the thread does next.
  [[nodiscard]] bool knows(std::size_t thread, Time time) const {
    return events_[time].thread == thread ||
           views_.timeOf(threads_[thread].view, events_[time].thread) >= time;
  }

  /// Whether the writes before `write` may be unordered with `event` although that one is not. One volatile
  /// write does not happen before the next.
  [[nodiscard]] bool leavesOpen(Time write, const Event& event) const {
    const vm::Access& last = events_[write].access;
    return last.mode == vm::Mode::Volatile && !last.isUpdate && event.access.mode != vm::Mode::Volatile &&
           !event.isTrusted;
  }
  [[nodiscard]] Time writeBefore(Time write) const { return events_[events_[write].previous].lastWrite; }

  /// Links the event, and lets a read acquire from the write that is its source, and a write release.
  void add(Event event);
  /// Those after that time.
  void markAdditions(Time since) {
    for (Time time = since + 1; time <= now(); ++time) events_[time].isAddition = true;
  }
  [[nodiscard]] Views& views() { return views_; }
  [[nodiscard]] const Views& views() const { return views_; }
  /// There, a read acquires all of a write's `view`, whatever their modes.
  [[nodiscard]] bool isOnHardware() const { return isOnHardware_; }
  void setOnHardware(bool isOnHardware) { isOnHardware_ = isOnHardware; }
  /// On any path so far.
  [[nodiscard]] bool hasFences() const { return hasFences_; }
  void noteFence() { hasFences_ = true; }
  void fence(std::size_t thread, vm::Fence kind);

  [[nodiscard]] Mark mark() const { return {events_.size(), views_.size(), changes_.size()}; }
  void undo(const Mark& mark);
  [[nodiscard]] std::size_t bytes() const {
    return events_.size() * sizeof(Event) + views_.size() * sizeof(Time) + changes_.size() * sizeof(Change);
  }

 private:
  struct Change {
    std::size_t thread;
    ThreadState before;
  };

  void acquire(const Event& read);

  bool isOnHardware_ = false;
  bool hasFences_ = false;
  std::vector<Event> events_;
  vm::Pages<Time> latest_;
  Views views_;
  std::vector<ThreadState> threads_;
  std::vector<Change> changes_;
};

}  // namespace jmm::explorer
