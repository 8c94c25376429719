#pragma once

// Single executions under seeded random schedulers. They find shallow bugs in programs that are too large to
// search, and most switch points before a search has to be restarted for them.

#include <random>

#include "checker/explorer/findings.hpp"

namespace jmm::explorer {

class Hunt {
 public:
  Hunt(Walk& walk, Findings& findings) : walk_(walk), findings_(findings) {}

  /// One execution from the first state, given up once the walk's work reaches `until`.
  void run(std::uint64_t until);
  /// Whether the last one got past the first state. If not, it cost no work, and another would do the same.
  [[nodiscard]] bool hasMoved() const { return !schedule_.choices.empty(); }
  /// Those that came to an end.
  [[nodiscard]] std::uint64_t executions() const { return executions_; }

 private:
  enum class Strategy : std::uint8_t {
    Priorities,    ///< PCT: the highest priority runs, and at a few random steps it drops to the bottom.
    PartialOrder,  ///< A thread draws a new priority for each step, so one can be left behind for long.
    Sticky,        ///< The thread that ran goes on, mostly.
    Uniform,
  };

  vm::Move choose();
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }

  Walk& walk_;
  Findings& findings_;
  std::mt19937_64 random_;
  std::uint64_t runs_ = 0;
  std::uint64_t executions_ = 0;
  std::uint64_t longest_ = 16;  ///< In steps.

  Strategy strategy_ = Strategy::Uniform;
  std::uint64_t patience_ = 1;  ///< The mean number of steps between two changes of priority.
  std::vector<std::int64_t> priorities_;
  std::int64_t lowest_ = 0;
  std::uint64_t streak_ = 0;
  std::vector<vm::Move> moves_;
  Schedule schedule_;
};

}  // namespace jmm::explorer
