#pragma once

// Shares the time between the exhaustive search, searches with few preemptions and random hunts, in rounds
// that double, and starts them again whenever the walk has learnt something. All of it is counted in work,
// not in seconds, so the results do not depend on the machine's speed.

#include <functional>
#include <memory>
#include <string>

#include "checker/explorer/hunt.hpp"
#include "checker/explorer/search.hpp"

namespace jmm::explorer {

struct Effort {
  /// Otherwise it stops about a second after the first violation.
  bool goesOn = false;
  std::function<bool()> isViolated;
  /// In Walk::work.
  std::uint64_t limit = ~std::uint64_t{0} >> 2;
  /// Told the number of states now and then.
  std::function<void(std::uint64_t)> progress;
  std::size_t jobs = 1;
};

class Exploration {
 public:
  Exploration(Walk& walk, Findings& findings, Effort effort);

  /// Returns why the search is not complete, or nothing. Throws what the machine does, apart from
  /// LimitReached.
  std::optional<std::string> run();
  [[nodiscard]] std::uint64_t states() const {
    return std::max<std::uint64_t>(states_, search_ ? search_->states() : 0);
  }

 private:
  /// Whether the search is complete.
  bool searchFor(std::uint64_t work);
  void beginSearch();
  void endSearches();
  /// Keeps helpers at work for as long as they can be of use.
  void manageTeam();
  void huntFor(std::uint64_t work, bool untilQuiet);
  void boundFor(std::uint64_t work);
  /// If there is anything to learn, does so and starts all searches anew.
  bool learn();
  /// The work at which a part of that size must end.
  std::uint64_t endOf(std::uint64_t work);
  [[nodiscard]] std::string describeReach() const;

  Walk& walk_;
  Findings& findings_;
  Effort effort_;
  std::uint64_t start_;
  std::uint64_t last_;
  bool sawViolation_ = false;
  Spins spins_;
  Hunt hunt_;
  std::unique_ptr<Team> team_;
  std::unique_ptr<Search> search_;
  std::unique_ptr<Search> bounded_;
  int preemptions_ = 0;  ///< The bound that `bounded_` is at. All below it are done.
  std::uint64_t states_ = 0;
  std::uint64_t proofs_ = 0;  ///< The exhaustive searches that have been begun.
};

}  // namespace jmm::explorer
