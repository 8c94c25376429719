#pragma once

// Which threads need not move first in a state: dynamic partial-order reduction that works with matched
// states.
//
// Each finished state has a *future*: what each thread touches in any execution from there. The search takes
// one thread's step and finishes the state behind it. Another thread has to be tried first as well only if
// its future conflicts with that step. If it is blocked, the threads that can wake it have to be instead; and
// so on, for their steps. Those threads are a stubborn set (Valmari), so every end, failure and conflict is
// still reached.
//
// On a cycle the future is not yet known, and there every thread is tried, which also leaves none waiting for
// ever.

#include <span>
#include <vector>

#include "checker/explorer/walk.hpp"

namespace jmm::explorer {

class Stubborn {
 public:
  using Threads = std::uint32_t;  ///< A bit for each.
  using FutureId = std::uint32_t;

  /// No state has more than that many threads.
  explicit Stubborn(std::size_t threads) : threads_(threads) {}

  /// The walk has come to a new state, which becomes the current one.
  void enter(Walk& walk, std::span<const vm::Move> moves);
  /// The walk has just taken a step of this thread from the current state.
  void addStep(const Walk& walk, std::size_t thread);
  /// That step led to a finished state, or to the end. It is *progress* if other threads can go on from
  /// there.
  void addFuture(std::size_t thread, std::optional<FutureId> future, bool isProgress);
  /// That step came back to the current state, and may do so for ever. A fair execution then need not take
  /// any other step of this thread, so it cannot stand for the rest.
  void addIdleStep(std::size_t thread);
  /// That step led to another state that is not finished.
  void needAll() { levels_.back().needsAll = true; }
  /// Of those that can move, the ones that must, given the steps so far. With no progress yet, any one will
  /// do.
  [[nodiscard]] std::optional<Threads> needed() const;
  /// The current state's future, for it and all of its component.
  FutureId finish() { return idOf({future(), threads_}); }
  /// A future has a footprint for each thread.
  FutureId idOf(std::span<const Footprint> future);
  [[nodiscard]] std::span<const Footprint> operator[](FutureId id) const {
    return std::span(futures_).subspan(id * threads_, threads_);
  }
  /// Back to the state before. Unless it is finished, what is known of its future goes there.
  void leave(bool isFinished);

  [[nodiscard]] std::size_t bytes() const {
    return (stack_.size() + futures_.size()) * sizeof(Footprint) + ids_.bucket_count() * 32;
  }

 private:
  struct Level {
    Threads seed = 0;
    Threads idlers = 0;
    bool needsAll = false;
    std::array<std::int8_t, kMaxStubbornThreads>
        holders{};  ///< For a blocked thread, one that must move before it can.
  };

  // The stack has, for each level, each thread's future so far and then what its next step depends on.
  [[nodiscard]] Footprint* futureOf(std::size_t level) { return &stack_[2 * threads_ * level]; }
  [[nodiscard]] const Footprint* future() const { return &stack_[stack_.size() - 2 * threads_]; }
  [[nodiscard]] Footprint* future() { return futureOf(levels_.size() - 1); }

  std::size_t threads_;
  std::vector<Level> levels_;
  std::vector<Footprint> stack_;
  std::vector<Footprint> futures_;
  tsl::robin_map<Hash, FutureId, HashOfHash> ids_;
};

}  // namespace jmm::explorer
