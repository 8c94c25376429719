#pragma once

// One job's two machines, and the search of a scenario on them.

#include <map>
#include <memory>

#include "checker/explorer/classes/performance.hpp"
#include "checker/explorer/findings.hpp"

namespace jmm::explorer::classes {

struct Violation {
  Outcome outcome;
  std::optional<Witness> witness;
  std::string program;
  std::size_t after = 0;  ///< The calls after that it takes.
};

/// What one scenario comes to under one model.
struct Finding {
  std::optional<Violation> violation;  ///< With as few calls after as were found to do.
  std::vector<std::string> gaps;
  std::uint64_t states = 0;
};

class Trial {
 public:
  explicit Trial(const Task& task);

  /// See findSetUps.
  std::vector<std::vector<Calls>> setUps();
  /// With up to so many calls after.
  Finding underInterleaving(const Scenario& scenario, std::size_t after);
  /// One for each of those weak models.
  std::vector<Finding> under(const std::vector<std::string>& models, const Scenario& scenario);

  /// If not, every scenario so far has only its interleavings.
  [[nodiscard]] bool hasSeenRace() { return !stage().walk().races().weakCells().empty(); }
  /// In Walk::work.
  [[nodiscard]] std::uint64_t work() { return stage().walk().work() + reference_.stage().walk().work(); }
  [[nodiscard]] Stage& stage() { return performance_.stage(); }

 private:
  /// Runs `attempt` until the reference keeps its states meanwhile.
  template <class Attempt>
  auto persistently(Attempt attempt);
  /// Whether traces go into the JDK's code, where they would otherwise show only the calls.
  bool showsEverything();
  std::optional<Outcome> judge(const std::optional<Stuck>& stuck);
  Findings makeFindings(ModelResult& found);
  /// The direct way, which is enough for most. False if the scenario needs a whole Exploration.
  bool searchBriefly(const Scenario& scenario, std::size_t after, ModelResult& found);
  void searchFully(const Scenario& scenario, std::size_t after, ModelResult& found);
  /// Throws Reference::Forgot if the search was void.
  void conclude(bool isComplete);
  /// Throws Reference::Forgot if it finds a further call whose values cannot be compared.
  void ruleOutChance();
  Finding findingOf(ModelResult found);

  const Task& task_;
  Reference reference_;
  Orders orders_;
  Performance performance_;
  std::unique_ptr<Reference> shifted_;
  bool hasTimePassed_ = false;            ///< In an execution that was not explained.
  std::map<std::string, History> wrong_;  ///< What the search has not explained, by its outcome's label.
};

}  // namespace jmm::explorer::classes
