#pragma once

// Several cores for one exhaustive search. Its *helpers* are clones of the process, which search the same
// states in other orders. All tell each other which states they have finished.
//
// A helper passes on nothing else, so it must end as soon as it discovers anything: an outcome, a race, a
// class, a line of code that had never run. Behind the states that it has finished there is thus nothing that
// the leader does not know. And since it gives no new number to anything, its fingerprints mean the same.

#include <optional>

#include "checker/explorer/stubborn.hpp"
#include "core/process/clone.hpp"

namespace jmm::explorer {

class Team {
 public:
  using Future = std::span<const Footprint>;

  /// This process is its leader.
  Team(std::size_t size, std::size_t memoryBytes);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  /// Which of the helpers so far this process is, or 0 in the leader.
  [[nodiscard]] std::size_t helper() const { return place_ == 0 ? 0 : started_; }
  /// Starts a helper in each place that has none.
  void fill(const std::function<void()>& help);
  void dismiss();

  /// `id` is this process's name for the future.
  void announce(Hash state, Stubborn::FutureId id, Future future);
  /// Calls `each(state, future)` for those that others have announced since the last call.
  template <class Each>
  void collect(Each each) {
    for (Member& member : members_) {
      for (const Finished& one : member.states.items().subspan(member.collected)) {
        each(one.state, member.futures.items().subspan(one.future.first, one.future.count));
        ++member.collected;
      }
    }
  }

 private:
  struct Range {
    std::uint32_t first, count;
  };

  struct Finished {
    Hash state;
    Range future;
  };

  struct Member {
    SharedList<Finished> states;
    SharedList<Footprint> futures;
    std::size_t collected = 0;
    std::unique_ptr<Clone> helper;
  };

  std::vector<Member> members_;
  std::size_t place_ = 0, started_ = 0;
  std::vector<std::optional<Range>> announced_;  ///< By the future's id.
};

}  // namespace jmm::explorer
