#include "checker/explorer/access_log.hpp"

namespace jmm::explorer {

using vm::Fence;
using vm::Mode;

AccessLog::AccessLog() : events_(1), latest_(1 << 23), threads_(vm::kMaxProgramThreads + 2) {}

AccessLog::ThreadState& AccessLog::change(std::size_t thread) {
  changes_.push_back({thread, threads_[thread]});
  return threads_[thread];
}

void AccessLog::acquire(const Event& read) {
  const Event& write = events_[read.source];
  if (write.view == Views::kEmpty && (write.released == 0 || write.thread == read.thread)) return;
  const auto view = read.bindsLoadsOnly          ? &ThreadState::loads
                    : acquires(read.access.mode) ? &ThreadState::view
                                                 : &ThreadState::unfenced;
  const Views::Id before = threads_[read.thread].*view;
  const bool getsAll = isOnHardware_ || read.isTrusted ||
                       (read.access.mode == Mode::Volatile && write.access.mode == Mode::Volatile);
  const Views::Id after =
      views_.join(before, getsAll ? write.view : write.ownView, write.thread, write.released);
  if (after != before) change(read.thread).*view = after;
}

void AccessLog::add(Event event) {
  const vm::Access& access = event.access;
  const Time time = now() + 1;
  latest_.reserve(std::size_t{access.cell} + 1);
  event.previous = latest_[access.cell];
  event.lastWrite = event.writes ? time : events_[event.previous].lastWrite;
  latest_[access.cell] = time;
  if (event.writes) {
    const bool isRelease = releases(access.mode);
    event.view = isRelease ? threads_[event.thread].view : threads_[event.thread].fenced;
    event.released = isRelease ? time : threads_[event.thread].fencedAt;
    if (isRelease) change(event.thread).releasedAt = time;
    // An update passes on what it read, and a volatile read synchronizes with every earlier volatile write.
    const Event& last = events_[event.source];
    const bool isAhead = threads_[event.thread].aheadUntil > event.source;
    const Time released = last.thread == event.thread && isRelease ? 0 : last.released;
    event.ownView = event.view;
    if (access.isUpdate || (access.mode == Mode::Volatile && last.access.mode == Mode::Volatile && !isAhead))
      event.view = views_.join(event.view, last.view, last.thread, released);
    if (access.isUpdate)
      event.ownView = last.ownView == last.view
                          ? event.view
                          : views_.join(event.ownView, last.ownView, last.thread, released);
  } else {
    acquire(event);
  }
  events_.push_back(event);
}

// For finding races, a fence for only loads or only stores counts as the whole fence.
void AccessLog::fence(std::size_t thread, Fence kind) {
  ThreadState& state = change(thread);
  if (kind != Fence::Release && kind != Fence::StoreStore)
    state.view = views_.join(state.view, state.unfenced);
  if (kind == Fence::Acquire || kind == Fence::LoadLoad) return;
  state.fenced = state.view;
  state.releasedAt = state.fencedAt = now();
}

void AccessLog::undo(const Mark& mark) {
  for (; events_.size() > mark.events; events_.pop_back())
    latest_[events_.back().access.cell] = events_.back().previous;
  for (; changes_.size() > mark.changes; changes_.pop_back())
    threads_[changes_.back().thread] = changes_.back().before;
  views_.cutTo(mark.views);
}

}  // namespace jmm::explorer
