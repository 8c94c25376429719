#pragma once

// Sets of cells, as bits that mean the same in all paths to a state. An old cell goes by its address, and a
// young one by its class, its object's tag and its offset. Cells that share a bit only cost needless
// switches.

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <array>

#include "checker/vm/heap.hpp"

namespace jmm::explorer {

using Bit = std::uint16_t;
/// For a cell that no two threads contend for.
constexpr Bit kNoBit = 0xFFFF;

/// With more threads, futures would cost more than they save.
constexpr std::size_t kMaxStubbornThreads = 32;

struct Footprint {
  static constexpr std::size_t kWords = 4;

  /// Additions commute with each other, as reads do; see additions.hpp.
  std::array<std::uint64_t, kWords> reads{}, writes{}, additions{};

  void add(Bit bit, bool isWrite) {
    if (bit != kNoBit) (isWrite ? writes : reads)[bit / 64] |= std::uint64_t{1} << bit % 64;
  }
  void addAddition(Bit bit) {
    if (bit != kNoBit) additions[bit / 64] |= std::uint64_t{1} << bit % 64;
  }
  void add(const Footprint& other) {
    for (std::size_t i = 0; i < kWords; ++i) {
      reads[i] |= other.reads[i];
      writes[i] |= other.writes[i];
      additions[i] |= other.additions[i];
    }
  }
  [[nodiscard]] bool conflictsWith(const Footprint& other) const {
    std::uint64_t common = 0;
    for (std::size_t i = 0; i < kWords; ++i) {
      common |= ((writes[i] | additions[i]) & (other.reads[i] | other.writes[i])) |
                ((writes[i] | reads[i]) & (other.additions[i] | other.writes[i]));
    }
    return common != 0;
  }
};

/// Only cells of a *kind* (a field, or the elements of an array class) that threads contend for get bits.
class CellBits {
 public:
  explicit CellBits(const vm::Heap& heap) : heap_(heap) {}

  /// Notes the access too.
  Bit bitOf(vm::Ref object, vm::Cell cell, std::size_t thread, bool writes);

  /// Whether a cell that had no bit has turned out to need one.
  [[nodiscard]] bool hasNews() const { return !noticed_.empty(); }
  void learn();
  /// Grows when a cell is first touched, first shared and first written.
  [[nodiscard]] std::size_t discoveries() const { return discoveries_; }

 private:
  struct Entry {
    Bit bit = kNoBit;
    std::uint16_t thread = 0;  ///< The first to touch it.
    bool isShared = false;
    bool isWritten = false;
  };

  struct Scrambled {
    std::size_t operator()(std::uint64_t key) const { return vm::scramble(key); }
  };

  const vm::Heap& heap_;
  tsl::robin_map<std::uint64_t, Entry, Scrambled> cells_;
  tsl::robin_set<std::uint64_t, Scrambled> contended_, noticed_;
  std::size_t bits_ = 0, discoveries_ = 0;
};

}  // namespace jmm::explorer
