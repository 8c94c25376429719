#pragma once

// The monitors that the thread holds. Every monitor here is an object that is not null.

#include <utility>
#include <vector>

#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Monitors : ThreadPart {
 public:
  Monitors(const ThreadPart& common, SetUp& setUp, Rounds& rounds, Memory& memory)
      : ThreadPart(common), setUp_(setUp), rounds_(rounds), memory_(memory) {
    setUp_.whenEnded([this] { lockAfterSetUp(); });
  }

  /// Opens a synchronized block and gives its position. Nothing is locked if it is `reentered`.
  std::size_t enterBlock(Term monitor, Term reentered);
  /// Closes the innermost block.
  void leaveBlock();
  /// Unlocks a block's monitor on a path that jumps out of it. The block stays open for other paths.
  void release(std::size_t position);
  void releaseAll();
  /// Whether an open block has this monitor.
  Term holds(Term monitor);

  /// Takes a monitor outside any block.
  void takeLock(Term monitor);
  /// `isVolatile` is Unlock::volatileStore.
  void unlock(Term monitor, bool isVolatile = false);
  /// Tells the open rounds that the thread is about to release the monitor, and may take it again.
  void letGo(Term monitor);
  [[nodiscard]] bool holdsAnyFromSetUp() const { return !takenInSetUp_.empty(); }

 private:
  struct Block {
    Term monitor;
    Term reentered;  ///< Whether the thread held the monitor already.
    Tick tick = 0;
  };

  void lock(Term monitor);
  /// Writes the Locks for the monitors that set-up still holds.
  void lockAfterSetUp();

  SetUp& setUp_;
  Rounds& rounds_;
  Memory& memory_;
  std::vector<Block> blocks_;
  std::vector<std::pair<Term, Span>> takenInSetUp_;
};

}  // namespace jmm::frontend
