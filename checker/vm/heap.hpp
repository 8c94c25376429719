#pragma once

// All objects, in one array of cells, with a trail that undoes writes.
//
// Objects are *old* or *young*. The old ones existed when the search began, or are constants made since. They
// keep their addresses in every state, so a running hash covers their cells. The young ones lie above them in
// order of allocation, and undoing a step frees those that it made. Nothing else is ever freed.

#include <cstddef>
#include <span>
#include <vector>

#include "checker/vm/classes.hpp"
#include "checker/vm/pages.hpp"

namespace jmm::vm {

struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Hash&) const = default;
};

Hash hashOf(std::span<const Slot> words);

class Heap {
 public:
  /// Bits of an object's kLength cell, above its length and its serial number.
  enum Flag : std::uint8_t {
    kTainted = 61,  ///< Its contents depend on the clock or on a wide random draw.
    kHashed = 62,   ///< The program has seen its serial number, as its identity hash.
    kShared = 63,   ///< Another thread may be able to reach it.
  };

  struct Mark {
    Cell top;
    std::size_t writes;
    Hash hash;
  };

  Heap(const Classes& classes, std::size_t maxBytes);

  /// `length` is an array's. Throws LimitReached if the memory is used up.
  Ref allocate(const Class& type, std::uint32_t length, Variable elements, std::uint32_t serial);
  /// An old object that no undo frees. Fill it with `preset`.
  Ref allocateConstant(const Class& type, std::uint32_t length = 0);

  Slot operator[](Cell cell) const { return cells_[cell]; }
  [[nodiscard]] Ref referenceAt(Cell cell) const { return static_cast<Ref>(cells_[cell]); }
  [[nodiscard]] const Slot* address(Cell cell) const { return &cells_[cell]; }

  [[nodiscard]] Class& classOf(Ref object) const {
    return classes_.at(static_cast<std::uint32_t>(cells_[object]));
  }
  [[nodiscard]] Variable elementsOf(Ref array) const {
    return static_cast<std::uint16_t>(cells_[array] >> 32);
  }
  /// See Memory::tag.
  [[nodiscard]] std::uint16_t tagOf(Ref object) const {
    return static_cast<std::uint16_t>(cells_[object] >> 48);
  }
  void setTag(Ref object, std::uint16_t tag) { setUnhashed(object, cells_[object] | Slot{tag} << 48); }
  [[nodiscard]] std::uint32_t lengthOf(Ref array) const {
    return static_cast<std::uint32_t>(cells_[array + kLength]);
  }
  [[nodiscard]] std::int32_t serialOf(Ref object) const {
    return static_cast<std::int32_t>(cells_[object + kLength] >> 32 & kSerialMask);
  }
  [[nodiscard]] bool has(Ref object, Flag flag) const { return (cells_[object + kLength] >> flag & 1) != 0; }
  void raise(Ref object, Flag flag) {
    if (!has(object, flag)) setUnhashed(object + kLength, cells_[object + kLength] | Slot{1} << flag);
  }
  [[nodiscard]] bool isYoung(Ref object) const { return object >= young_; }
  [[nodiscard]] bool isShared(Ref object) const { return object < young_ || has(object, kShared); }

  /// Calls `each` with every reference in the object that is not null.
  template <class Each>
  void forEachReference(Ref object, Each each) const {
    const Class& type = classOf(object);
    for (const std::uint32_t offset : type.referenceOffsets) {
      if (cells_[object + offset] != 0) each(referenceAt(object + offset));
    }
    for (std::uint32_t i = 0; isReference(type.elementType) && i < lengthOf(object); ++i) {
      if (cells_[object + kHeaderCells + i] != 0) each(referenceAt(object + kHeaderCells + i));
    }
  }

  void set(Cell cell, Slot value, bool isRef = false) {
    if (cell < hashedBelow_ || (!isRef && isStamp(value))) rehash(cell, value, isRef);
    setUnhashed(cell, value);
  }
  /// For an old cell that is not to tell states apart.
  void setUnhashed(Cell cell, Slot value) {
    if (cell < trailedBelow_) trail_.push_back({cell, cells_[cell]});
    cells_[cell] = value;
  }
  /// Neither undone nor hashed: for a new object, a constant, or a kMark cell.
  void preset(Cell cell, Slot value) { cells_[cell] = value; }

  /// Makes all objects old. What has been done can no longer be undone.
  void settle();
  /// Until the next `settle`, keeps no trail and no hash.
  void unsettle();
  Mark mark();
  void undo(const Mark& mark);

  /// Of the old cells, with young references and time stamps left out. Those lie in the cells listed below.
  [[nodiscard]] Hash oldHash() const { return hash_; }
  [[nodiscard]] const std::vector<Cell>& roots() const { return roots_; }
  [[nodiscard]] const std::vector<Cell>& stamps() const { return stamps_; }
  void forgetStamps() { stamps_.clear(); }

  /// See Machine::discoveries.
  [[nodiscard]] std::size_t discoveries() const { return constantsTop_ + roots_.size() + stamps_.size(); }
  [[nodiscard]] Cell top() const { return top_; }
  [[nodiscard]] std::size_t bytes() const {
    return (top_ - kConstantCells) * sizeof(Slot) + trail_.size() * sizeof(Write);
  }

 private:
  static constexpr Cell kConstantCells = 1 << 22;
  static constexpr Slot kSerialMask = (1 << 29) - 1;

  struct Write {
    Cell cell;
    Slot before;
  };

  void rehash(Cell cell, Slot value, bool isRef);
  void format(Ref object, const Class& type, std::uint32_t length, Variable elements, std::uint32_t serial);

  const Classes& classes_;
  std::size_t maxBytes_;
  Pages<Slot> cells_;
  Cell constantsTop_ = kHeaderCells;
  Cell top_ = kConstantCells;
  Cell young_ = 0;
  Cell hashedBelow_ = 0;
  Cell trailedBelow_ = 0;
  std::vector<Write> trail_;
  Hash hash_;
  std::vector<Cell> roots_;
  std::vector<Cell> stamps_;
};

}  // namespace jmm::vm
