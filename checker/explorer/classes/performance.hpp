#pragma once

// Directs the actors through one scenario after another on the same machine, and holds each result against
// the orders that are left. An execution stops at the first result that none of them explains.
//
// The calls after are choices within the search. What they can show depends only on the machine's state and
// on those orders, so they are tried once for each such pair, in whichever scenario first comes to it.

#include <unordered_map>
#include <unordered_set>

#include "checker/explorer/classes/orders.hpp"

namespace jmm::explorer::classes {

class Performance final : private Director {
 public:
  struct Rules {
    std::size_t after = kMostAfter;  ///< The most calls after.
    /// A call that ended before another began comes first.
    bool isInRealTime = true;
    /// A single search follows, with no restart, so one history may try the calls after for all.
    bool isOneSearch = false;
  };

  Performance(const Task& task, Orders& orders);

  /// From the first state on, the walk runs this scenario. Throws Reference::Forgot.
  void play(const Scenario& scenario, Rules rules);
  /// The search was complete and found nothing wrong.
  void approve();
  /// Whether the reference has forgotten its states since `play`, so that the search was worthless.
  [[nodiscard]] bool isVoid() const { return isVoid_; }
  /// Call this when the orders have been forgotten.
  void forget();

  // These speak of the state that the walk is in.
  History history();
  /// For an execution that is over, or whose calls go on for ever.
  bool isExplained();

  [[nodiscard]] Stage& stage() { return stage_; }

 private:
  enum Phase : std::uint8_t { kBefore, kConcurrent, kAfter };

  std::optional<CallId> next(vm::Call& native, std::size_t actor) override;
  void finish(vm::Call& native, std::size_t actor, Answer answer, vm::Ref object) override;

  std::optional<CallId> nextOfMain(vm::Call& native);
  std::optional<CallId> nextOfThread(vm::Call& native, std::size_t actor);
  std::optional<CallId> chooseAfter(vm::Call& native);
  void join(vm::Call& native);
  CallId begin(std::size_t actor, CallId call);

  [[nodiscard]] std::size_t doneBy(std::size_t actor) const;
  /// Of the actor's call with so many before it in its phase.
  [[nodiscard]] std::size_t slotOf(std::size_t actor, std::size_t index, Phase phase) const;
  [[nodiscard]] std::size_t firstWithObjectOf(std::size_t slot) const;
  std::vector<Made> madeBy(std::size_t actor);
  std::vector<Made> madeConcurrently();
  [[nodiscard]] Orders::Id ordersLeft() const;
  /// Sets the orders that are left to those that `work` returns.
  template <class Work>
  void narrow(Work work);

  const Task& task_;
  Orders& orders_;
  Stage stage_;
  Scenario scenario_;
  Rules rules_;
  Orders::Id first_ = Orders::kNone;
  bool isVoid_ = false;
  std::unordered_set<Hash, HashOfHash> approved_;
  std::unordered_map<Hash, Hash, HashOfHash> claimed_;  ///< To the state, with its history, that came first.
};

}  // namespace jmm::explorer::classes
