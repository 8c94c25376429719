#include "checker/vm/heap.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cstring>
#include <limits>

#include "core/result/errors.hpp"

namespace jmm::vm {
namespace {

constexpr Cell kNoCell = std::numeric_limits<Cell>::max();

void remember(std::vector<Cell>& cells, Cell cell) {
  const auto place = std::ranges::lower_bound(cells, cell);
  if (place == cells.end() || *place != cell) cells.insert(place, cell);
}

}  // namespace

Hash hashOf(std::span<const Slot> words) {
  const XXH128_hash_t hash = XXH3_128bits(words.data(), words.size_bytes());
  return {hash.low64, hash.high64};
}

Heap::Heap(const Classes& classes, std::size_t maxBytes)
    : classes_(classes), maxBytes_(maxBytes), cells_(std::size_t{2} * kConstantCells), young_(kNoCell) {}

void Heap::format(Ref object, const Class& type, std::uint32_t length, Variable elements,
                  std::uint32_t serial) {
  cells_[object + kShape] = type.id | Slot{elements} << 32;
  cells_[object + kLength] = length | (serial & kSerialMask) << 32;
}

Ref Heap::allocate(const Class& type, std::uint32_t length, Variable elements, std::uint32_t serial) {
  const std::size_t size = kHeaderCells + type.layout.size() + length;
  if (bytes() + size * sizeof(Slot) > maxBytes_ || top_ + size >= kNoCell) {
    throw LimitReached("the program allocates more than the memory limit allows; raise --memory");
  }
  cells_.reserve(top_ + size);
  const Ref object = top_;
  top_ += static_cast<Cell>(size);
  std::memset(&cells_[object], 0, size * sizeof(Slot));
  format(object, type, length, elements, serial);
  return object;
}

Ref Heap::allocateConstant(const Class& type, std::uint32_t length) {
  const std::size_t size = kHeaderCells + type.layout.size() + length;
  if (constantsTop_ + size > kConstantCells) {
    throw LimitReached("the program's classes and constant strings are larger than the limit of 32 MiB");
  }
  const Ref object = constantsTop_;
  constantsTop_ += static_cast<Cell>(size);
  format(object, type, length, kVariables - 1, static_cast<std::uint32_t>(scramble(object)));
  return object;
}

void Heap::rehash(Cell cell, Slot value, bool isRef) {
  const auto isLeftOut = [&](Slot one) { return isRef ? one >= young_ : isStamp(one); };
  if (cell >= young_) return;
  if (isLeftOut(value)) remember(isRef ? roots_ : stamps_, cell);
  for (const Slot one : {cells_[cell], value}) {
    const std::array<Slot, 2> words{cell, isLeftOut(one) ? kFirstNanos : one};
    const XXH128_hash_t hash = XXH3_128bits(words.data(), sizeof words);
    hash_.low ^= hash.low64;
    hash_.high ^= hash.high64;
  }
}

void Heap::settle() {
  young_ = hashedBelow_ = trailedBelow_ = top_;
  trail_.clear();
  roots_.clear();
  hash_ = {};
}

void Heap::unsettle() {
  young_ = kNoCell;
  hashedBelow_ = trailedBelow_ = 0;
}

Heap::Mark Heap::mark() {
  trailedBelow_ = top_;
  return {top_, trail_.size(), hash_};
}

void Heap::undo(const Mark& mark) {
  for (; trail_.size() > mark.writes; trail_.pop_back()) cells_[trail_.back().cell] = trail_.back().before;
  trailedBelow_ = top_ = mark.top;
  hash_ = mark.hash;
}

}  // namespace jmm::vm
