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

void History::add(const Event& event, vm::Slot value, vm::Slot before, const Knowledge& knowledge,
                  bool isWatched) {
  Detail detail{value, before, -1, -1, log_.stateOf(event.thread)};
  // Until a cell is watched, each write is known to follow the one before.
  if (event.writes && isWatched && log_[log_.latestOn(event.access.cell)].lastWrite != 0) {
    Knowledge own{knowledge.view, knowledge.thread, knowledge.own};
    detail.hides = maskOf(event.access.cell, own, false);
    own.volatileFrom = knowledge.volatileFrom;
    detail.follows = maskOf(event.access.cell, own, true);
  }
  details_.push_back(detail);
}

bool History::isUpdated(vm::Cell cell, Time write) const {
  for (Time time = log_[log_.latestOn(cell)].lastWrite; time > write;
       time = log_[log_[time].previous].lastWrite) {
    if (log_[time].access.isUpdate && log_[time].source == write) return true;
  }
  return false;
}

}  // namespace jmm::explorer
