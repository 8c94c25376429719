#pragma once

// Puts the envelope's new outcomes to the solver. An outcome counts for a model once one path to it has been
// found to be an execution of that model. One that no path was is a gap.

#include <map>

#include "checker/explorer/explorer.hpp"
#include "checker/explorer/findings.hpp"

namespace jmm::explorer {

class Confirmation {
 public:
  using Explain = std::function<std::optional<Witness>(const Schedule&, const Outcome&)>;

  /// `result` holds the outcomes that need no confirming, and gets the others.
  Confirmation(Walk& walk, const Allows& allows, std::string model, ModelResult& result, Explain explain);

  /// The walk has come to this outcome. Returns whether the path is kept.
  bool consider(const Outcome& outcome, const Findings::Scheduler& schedule);
  /// Asks about the paths so far, which moves the walk. Call it before the walk learns.
  void settle();
  [[nodiscard]] bool hasViolation() const { return hasViolation_; }
  [[nodiscard]] bool hasDoubt() const;
  /// `all` is what the envelope allows.
  void finish(const std::vector<Outcome>& all);

 private:
  using Cost = std::pair<int, int>;

  struct Path {
    Cost cost;
    Schedule schedule;
  };

  struct Candidate {
    Outcome outcome;
    std::vector<Path> paths;  ///< Not yet asked about, the simplest first.
    /// How many paths it has had with about the same length and the same stale reads.
    std::map<std::pair<int, std::uint64_t>, int> kinds;
    int tries = 0;
    bool isKnown = false;
    bool isConfirmed = false;
    std::optional<Witness> witness;
  };

  bool confirms(const Schedule& schedule);

  Walk& walk_;
  const Allows& allows_;
  std::string model_;
  ModelResult& result_;
  Explain explain_;
  std::map<std::string, Candidate> candidates_;
  std::set<std::string> explained_;  ///< Headlines.
  int questionsLeft_;
  double largeQuestions_ = 0;
  bool hasViolation_ = false;
};

}  // namespace jmm::explorer
