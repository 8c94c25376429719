#pragma once

// Brings instances to their end and counts them.
//
// A thread that is still waiting when the cores have left its instance may be stuck, or merely slow.
// One core settles that by running all the instance's threads in turn. No clock is involved: an
// instance is stuck only if its whole state, cells and frames, comes back under a schedule that gives
// every thread a turn after each access of any other. That schedule is fair and can go on for ever.

#include "scenario.hpp"

namespace jmm::harness {

class Tally {
 public:
  // An instance's end is one of these, or 1 + thread + kMaxThreads * instruction.
  static constexpr Value kNormal = 0;
  static constexpr Value kUnknown = -1;

  Tally(const Scenario& scenario, std::uint64_t seed)
      : histogram(scenario.observed + 1),
        scenario_(scenario),
        snapshot_(allocate<Value>(scenario.cellCount + scenario.frameWords / scenario.capacity)) {
    turn.random = Random(seed);
  }
  ~Tally() { std::free(snapshot_); }

  /// Runs the threads from `first` to `last` until they have ended or are stuck.
  [[gnu::noinline]] Value settle(const Batch& batch, std::size_t index, int first, int last) {
    batch_ = &batch;
    index_ = index;
    first_ = first;
    last_ = last;
    for (int thread = first; thread <= last; ++thread) furthest_[thread] = state(thread);
    bool stuck = false;
    for (int quiet = 0; running() && !stuck && quiet < kQuietPasses;) {
      advanced_ = false;
      pass(quiet % 2 == 0 ? Slices::Random : Slices::Whole);
      // Lockstep alone would also find livelocks that any real timing breaks.
      const bool suspect = !advanced_ && quiet % 64 == 3;
      stuck = suspect && recurs(Slices::Whole, 32) && recurs(Slices::OneAccess, 4096);
      quiet = advanced_ ? 0 : quiet + 1;
    }
    const Value end = findEnd(stuck);
    slice(Slices::Whole);
    return end;
  }

  Turn turn;
  Histogram histogram;
  Value cut = 0;
  /// The growth of the sum of the counts' logarithms, which is fastest when rare outcomes appear.
  double reward = 0;

 private:
  /// An instance that neither advances nor repeats itself for this long counts as cut.
  static constexpr int kQuietPasses = 128;

  enum class Slices { Whole, Random, OneAccess };

  [[nodiscard]] Value* frame(int thread) const { return scenario_.threads[thread].frame((*batch_)[index_]); }
  [[nodiscard]] Value state(int thread) const { return *frame(thread); }

  [[nodiscard]] bool running() const {
    for (int thread = first_; thread <= last_; ++thread) {
      if (state(thread) >= 0) return true;
    }
    return false;
  }

  void slice(Slices slices) {
    turn.firstInterrupt = slices == Slices::Whole ? Turn::kNever : 2;
    turn.preemption = slices == Slices::Random ? 4 : 1;
  }

  void step(int thread) {
    turn.repeated = repeated_[thread];
    scenario_.threads[thread].sweep(*batch_, index_, index_ + 1, turn);
    repeated_[thread] = turn.repeated;
    const Value now = state(thread);
    if (now < 0 ? now == furthest_[thread] : now <= furthest_[thread]) return;
    furthest_[thread] = now;
    advanced_ = true;
  }

  [[gnu::noinline]] void pass(Slices slices) {
    slice(slices);
    for (int thread = first_; thread <= last_; ++thread) {
      if (state(thread) >= 0) step(thread);
    }
  }

  /// Whether the instance equals the snapshot, which it then replaces if asked to.
  bool matchSnapshot(bool replace) {
    Value* saved = snapshot_;
    bool same = true;
    const auto match = [&](const void* words, std::size_t count) {
      same = same && std::memcmp(saved, words, count * sizeof(Value)) == 0;
      if (replace) std::memcpy(saved, words, count * sizeof(Value));
      saved += count;
    };
    for (int thread = first_; thread <= last_; ++thread)
      match(frame(thread), scenario_.threads[thread].frameSize);
    for (std::size_t i = 0; i < scenario_.cellCount && (same || replace); ++i) {
      match((*batch_)[index_].cell(scenario_.cells[i].number), 1);
    }
    return same;
  }

  /// Brent's search for a cycle of at most `longest` passes in which no thread gets any further.
  [[gnu::noinline]] bool recurs(Slices slices, int longest) {
    for (int length = 1; length <= longest; length *= 2) {
      matchSnapshot(true);
      std::memset(repeated_, 0, sizeof repeated_);
      turn.unlucky = false;
      for (int i = 0; i < length; ++i) {
        pass(slices);
        if (advanced_) return false;
        if (matchSnapshot(false)) return !turn.unlucky;
      }
    }
    return false;
  }

  /// The instruction at which a thread stopped short, or one of the negative states.
  Value stopOf(int thread, bool stuck) {
    const Value now = state(thread);
    const std::size_t overrun = scenario_.threads[thread].overrun;
    if (overrun != 0 && frame(thread)[overrun] != 0) {
      // Rounds past the bound only tell a hang from a cut. What a hang printed is read at a round's end.
      const Value end = frame(thread)[overrun];
      if (now < 0 || !stuck || repeated_[thread] != end) return kCut;
      slice(Slices::Whole);
      step(thread);
      return state(thread) == end ? (end - 1) / 2 : kCut;
    }
    if (now < 0) return now <= kFailed ? kFailed - now : now;
    return stuck ? ((repeated_[thread] != 0 ? repeated_[thread] : now) - 1) / 2 : kCut;
  }

  Value findEnd(bool stuck) {
    // A thread that was given up on might still have printed or failed, so nothing is known.
    if (!stuck && running()) return kUnknown;
    Value end = kNormal;
    int best = std::numeric_limits<int>::max();
    for (int thread = first_; thread <= last_; ++thread) {
      const Value instruction = stopOf(thread, stuck);
      if (instruction == kCut && scenario_.cutRank < best) {
        best = scenario_.cutRank;
        end = kUnknown;
      }
      for (std::size_t i = 0; instruction >= 0 && i < scenario_.stopCount; ++i) {
        const StopTable& stop = scenario_.stops[i];
        if (stop.thread != thread || stop.instruction != instruction || stop.rank >= best) continue;
        best = stop.rank;
        end = 1 + thread + kMaxThreads * instruction;
      }
    }
    return end;
  }

  const Scenario& scenario_;
  Value* snapshot_;
  const Batch* batch_ = nullptr;
  std::size_t index_ = 0;
  int first_ = 0;
  int last_ = 0;
  bool advanced_ = false;
  Value furthest_[kMaxThreads] = {};
  Value repeated_[kMaxThreads] = {};
};

/// `Test` is the generated part: the scenario, its epilogue, and how to read an instance.
template <class Test>
void count(const Batch& shared, std::size_t from, std::size_t to, Tally& tally) {
  constexpr const Scenario& scenario = Test::kScenario;
  constexpr int kEpilogue = scenario.threadCount;
  // The outcome that a test asks about is worth this many others.
  constexpr float kAskedWeight = 8;
  const Batch batch = shared;
  float reward = 0;
  for (std::size_t index = from; index < to; ++index) {
    const Instance at = batch[index];
    Value end = Test::ended(at) ? Tally::kNormal : tally.settle(shared, index, 0, kEpilogue - 1);
    if (end == Tally::kNormal) {
      Value* frame = scenario.threads[kEpilogue].frame(at);
      *frame = Test::epilogue(at, frame, 0, tally.turn);
      if (*frame != kDone) end = tally.settle(shared, index, kEpilogue, kEpilogue);
    }
    if (end == Tally::kUnknown) {
      ++tally.cut;
      continue;
    }
    Value key[scenario.observed + 1];
    key[0] = end;
    Test::observe(at, key + 1);
    if (end != Tally::kNormal) {
      for (std::size_t i = scenario.printed; i < scenario.observed; ++i) key[i + 1] = 0;
    }
    const Value seen = tally.histogram.add(key, scenario.observed + 1, 1);
    reward += (1 + (kAskedWeight - 1) * Test::asked(at)) / static_cast<float>(seen);
  }
  tally.reward += reward;
}

}  // namespace jmm::harness
