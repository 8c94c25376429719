#include "checker/explorer/footprints.hpp"

namespace jmm::explorer {

Bit CellBits::bitOf(vm::Ref object, vm::Cell cell, std::size_t thread, bool writes) {
  constexpr std::uint64_t kElementsApart = 32;
  const vm::Class& type = heap_.classOf(object);
  const bool isElement = type.elementType != 0 && cell - object >= vm::kHeaderCells;
  const std::uint64_t offset =
      isElement ? vm::kHeaderCells + (cell - object) % kElementsApart : cell - object;
  const std::uint64_t key =
      heap_.isYoung(object)
          ? std::uint64_t{type.id + 1} << 40 | std::uint64_t{heap_.tagOf(object)} << 20 | offset
          : std::uint64_t{1} << 63 | std::uint64_t{object} << 20 | offset;
  auto [place, isNew] = cells_.try_emplace(key);
  Entry& entry = place.value();
  if (entry.bit != kNoBit) return entry.bit;
  const std::uint64_t kind = std::uint64_t{type.id} << 32 | (isElement ? 0 : offset);
  if (isNew) {
    entry.thread = static_cast<std::uint16_t>(thread);
    if (contended_.contains(kind)) entry.bit = static_cast<Bit>(bits_++ % (64 * Footprint::kWords));
  }
  if (isNew || (!entry.isShared && entry.thread != thread) || (!entry.isWritten && writes)) ++discoveries_;
  entry.isShared |= entry.thread != thread;
  entry.isWritten |= writes;
  if (entry.isShared && entry.isWritten) noticed_.insert(kind);
  return entry.bit;
}

void CellBits::learn() {
  if (noticed_.empty()) return;
  contended_.insert(noticed_.begin(), noticed_.end());
  noticed_.clear();
  cells_.clear();
  bits_ = 0;
}

}  // namespace jmm::explorer
