#pragma once

// What the code of a test sees: one instance's cells, its threads' frames, and the turn on a core.
//
// A test thread is a function that can stop before any shared access and go on later, on any core.
// Word 0 of its frame is its state, and the other words hold the registers that outlive a stop.

#include <cstddef>

#include "architecture.hpp"

// Every thread of a test is written to one pattern, whether or not it needs all of it.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-value"

namespace jmm::harness {

// A state is one of these, or 0 at the first instruction, or else:
//   2 * i + 1     stopped before the access at instruction i
//   2 * i + 2     stopped at the end of the round at instruction i, which it will repeat
//   kFailed - i   ended at the Fail at instruction i
constexpr Value kUnstarted = -1;
constexpr Value kCut = -2;
constexpr Value kDone = -3;
constexpr Value kFailed = -4;

constexpr std::size_t kLine = 128;  ///< Keeps data apart on every chip, adjacent-line prefetch included.

class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  /// From 0 to `limit` - 1.
  unsigned below(unsigned limit) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<unsigned>(((state_ >> 32) * limit) >> 32);
  }

 private:
  std::uint64_t state_;
};

/// Idles for about this many cycles and orders nothing.
inline void delay(unsigned cycles) {
  for (; cycles > 0; --cycles) asm volatile("");
}

/// How a core treats the thread that it runs.
struct Turn {
  static constexpr long kNever = std::numeric_limits<long>::max();

  long firstInterrupt = kNever;  ///< The access, from 1, before which `interrupt` is first called.
  unsigned preemption = 0;       ///< One interrupt in this many stops the thread; 0 for none.
  unsigned jitter = 0;           ///< The longest delay of an interrupt.
  unsigned stalls = 0;           ///< One interrupt in this many stalls the store buffer; 0 for none.
  unsigned stallLength = 1;      ///< The most cache misses in a stall.
  long patience = 0;             ///< The retries of a lock, a join or a round before the thread stops.

  Value repeated = 0;    ///< The highest state at which a round was repeated: the outermost loop.
  bool unlucky = false;  ///< A store-exclusive failed, which a retry may not.
  Random random;

  /// The accesses until the next call, or 0 to stop the thread.
  [[gnu::noinline]] long interrupt() {
    if (preemption != 0 && random.below(preemption) == 0) return 0;
    if (stalls != 0 && random.below(stalls) == 0) {
      // Where stores drain in order, one that misses holds back those after it while loads go ahead.
      for (unsigned misses = random.below(stallLength) + 1; misses > 0; --misses) {
        evict(cold);
        *static_cast<volatile char*>(cold) = 0;
      }
    }
    if (jitter != 0 && random.below(2) == 0) delay(random.below(jitter));
    return 1;
  }

  alignas(kLine) char cold[kLine] = {};
};

struct Instance {
  char* cells;
  std::ptrdiff_t cellStride;
  Value* frames;  ///< Of the whole batch.
  std::size_t index;

  [[nodiscard]] char* cell(Value number) const { return cells + number * cellStride; }
  [[nodiscard]] Value* frame(std::size_t offset, std::size_t size) const {
    return frames + offset + index * size;
  }
};

#define BEFORE_ACCESS(STATE) \
  if (__builtin_expect(--countdown == 0, 0) && (countdown = turn.interrupt()) == 0) return STATE

/// Retries the access at LABEL while patience lasts.
#define WAIT(STATE, LABEL)            \
  {                                   \
    if (--patience < 0) return STATE; \
    goto LABEL;                       \
  }

template <Op op, Type type>
[[gnu::flatten]] inline Value compute(Value left, Value right) {
  return evaluate(op, type, hide(left), hide(right));
}

inline bool within(Value reference, Value first, Value end) {
  const Value hidden = hide(reference);
  return hidden >= first && hidden < end;
}

}  // namespace jmm::harness
