#pragma once

// The tables that describe a test's program to the rest of the harness, and a batch of its instances.

#include "histogram.hpp"

namespace jmm::harness {

constexpr int kMaxThreads = 65;  ///< With the epilogue, which counts as the thread after the last.

struct Batch {
  char* cells;  ///< Where cell 0 of instance 0 would be.
  std::ptrdiff_t cellStride;
  std::ptrdiff_t instanceStride;
  Value* frames;
  std::size_t size;

  Instance operator[](std::size_t index) const {
    return {cells + static_cast<std::ptrdiff_t>(index) * instanceStride, cellStride, frames, index};
  }
};

struct ThreadTable {
  /// Gives the thread a turn in each of some instances, and tells whether any of them moved.
  bool (*sweep)(const Batch& batch, std::size_t from, std::size_t to, Turn& turn);
  std::size_t frameOffset;
  std::size_t frameSize;
  bool runsFromStart;
  /// If not 0, the word of the frame that holds the state at which a loop went past its bound.
  std::size_t overrun;

  [[nodiscard]] Value* frame(const Instance& at) const { return at.frame(frameOffset, frameSize); }
};

struct CellTable {
  Value number;
  Value initial;
};

/// A place where a thread can stop short. The lowest rank names an instance's end.
struct StopTable {
  int thread;
  Value instruction;
  int rank;
};

class Tally;

struct Scenario {
  int threadCount;  ///< Without the epilogue.
  const ThreadTable* threads;
  std::size_t cellCount;
  const CellTable* cells;  ///< Those that are accessed, in order.
  std::size_t stopCount;
  const StopTable* stops;
  int cutRank;
  std::size_t capacity;    ///< The most instances in a batch.
  std::size_t frameWords;  ///< For all of them.
  std::size_t observed;    ///< The registers in an outcome.
  std::size_t printed;     ///< Those of them that matter after an abnormal end.
  void (*count)(const Batch& batch, std::size_t from, std::size_t to, Tally& tally);
};

using ThreadCode = Value (*)(Instance at, Value* frame, Value state, Turn& turn);

/// A `linked` thread is started or joined by another: an acquire load and a release store of its state.
template <ThreadCode code, std::size_t frameOffset, std::size_t frameSize, bool linked>
bool sweep(const Batch& shared, std::size_t from, std::size_t to, Turn& turn) {
  const Batch batch = shared;
  Value moved = 0;
  for (std::size_t index = from; index < to; ++index) {
    const Instance at = batch[index];
    Value* frame = at.frame(frameOffset, frameSize);
    const Value before = __atomic_load_n(frame, linked ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED);
    if (before < 0) continue;
    const Value after = code(at, frame, before, turn);
    __atomic_store_n(frame, after, linked ? __ATOMIC_RELEASE : __ATOMIC_RELAXED);
    moved |= before ^ after;
  }
  return moved != 0;
}

inline void reset(const Scenario& scenario, const Batch& shared, std::size_t from, std::size_t to) {
  const Batch batch = shared;
  // Blocks keep the lines that are being filled in the nearest cache, whatever the layout.
  constexpr std::size_t kBlock = 64;
  for (std::size_t block = from; block < to; block += kBlock) {
    const std::size_t end = block + kBlock < to ? block + kBlock : to;
    for (std::size_t i = 0; i < scenario.cellCount; ++i) {
      const CellTable cell = scenario.cells[i];
      for (std::size_t index = block; index < end; ++index) {
        std::memcpy(batch[index].cell(cell.number), &cell.initial, sizeof(Value));
      }
    }
  }
  for (int i = 0; i <= scenario.threadCount; ++i) {
    const ThreadTable& thread = scenario.threads[i];
    std::memset(thread.frame(batch[from]), 0, (to - from) * thread.frameSize * sizeof(Value));
    if (thread.runsFromStart) continue;
    for (std::size_t index = from; index < to; ++index) *thread.frame(batch[index]) = kUnstarted;
  }
}

}  // namespace jmm::harness
