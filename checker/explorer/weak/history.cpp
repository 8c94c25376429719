#include "checker/explorer/weak/history.hpp"

namespace jmm::explorer {

std::int64_t History::maskOf(vm::Cell cell, const Knowledge& knowledge, bool isCoherent) const {
  std::uint64_t mask = ~std::uint64_t{0};
  int place = 0;
  scan(cell, knowledge, isCoherent, [&](Time, vm::Slot, bool isKnown, bool isHidden) {
    if (!isKnown && !isHidden) mask &= ~(std::uint64_t{1} << place);
    place = std::min(place + 1, 63);
  });
  return static_cast<std::int64_t>(mask);
}

void History::applyAtomicity(const Event& write, Detail& detail) const {
  if (detail.follows == -1) return;
  std::vector<Time> recent;
  for (Time time = log_[log_.latestOn(write.access.cell)].lastWrite; time != 0 && recent.size() < 63;
       time = log_.writeBefore(time)) {
    recent.push_back(time);
  }
  looks_ += recent.size();
  if (write.updatesSource()) detail.overtaker = details_[write.source].overtaker;
  for (std::size_t place = recent.size(); place-- > 0;) {
    const Time time = recent[place];
    if (covers(detail, time, true)) continue;
    if (log_[time].updatesSource() && covers(detail, log_[time].source, true)) {
      detail.follows |= std::int64_t{1} << place;
    } else if (write.updatesSource() && detail.overtaker == 0 && supersedes(time, write.source, true)) {
      detail.overtaker = time;
    }
  }
}

void History::add(const Event& event, vm::Slot value, vm::Slot before, const Knowledge& knowledge,
                  bool isWatched) {
  const Time last = log_[log_.latestOn(event.access.cell)].lastWrite;
  Detail detail{value, before, -1, -1, details_[last].rank + 1, 0, log_.stateOf(event.thread)};
  // Until a cell is watched, each write is known to follow the one before.
  if (event.writes && isWatched && last != 0) {
    Knowledge own{knowledge.view, knowledge.thread, knowledge.own};
    detail.hides = maskOf(event.access.cell, own, false);
    own.volatileFrom = knowledge.volatileFrom;
    detail.follows = maskOf(event.access.cell, own, true);
    applyAtomicity(event, detail);
  }
  details_.push_back(detail);
}

bool History::leavesFreer(Time earlier, Time later) const {
  if (earlier == 0) return true;
  const Event& first = log_[earlier];
  const Event& second = log_[later];
  if (!knows({details_[later].state.view, second.thread, later}, earlier)) return false;
  if (!passesOn(earlier)) return true;
  if (first.view != first.ownView && second.access.mode != vm::Mode::Volatile) return false;
  // An update also passes on what it read, which its thread need not know.
  if (first.access.isUpdate && first.access.mode != vm::Mode::Volatile)
    return second.access.isUpdate && second.source == earlier;
  return second.released == later || (first.thread == second.thread && first.released != earlier);
}

bool History::mayBeLast(vm::Cell cell, Time write) const {
  bool found = false;
  scan(cell, {.cover = log_.now()}, true,
       [&](Time one, vm::Slot, bool, bool isHidden) { found |= !isHidden && one == write; });
  return found;
}

Time History::updateOf(vm::Cell cell, Time write) const {
  for (Time time = log_[log_.latestOn(cell)].lastWrite; time > write; time = log_.writeBefore(time)) {
    ++looks_;
    if (log_[time].updatesSource() && log_[time].source == write) return time;
  }
  return 0;
}

}  // namespace jmm::explorer
