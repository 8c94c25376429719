#pragma once

// The ways in which the executions so far have ended, as outcomes, with a witness for those that need one.

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "checker/explorer/walk.hpp"
#include "core/result/witness.hpp"

namespace jmm::explorer {

/// A thread that never ends.
struct Stuck {
  End end = End::Deadlock;
  std::size_t thread = 0;
};

class Findings {
 public:
  /// The outcome of the machine's present state, or nothing if it is left out.
  using Judge = std::function<std::optional<Outcome>(const std::optional<Stuck>&)>;
  using Scheduler = std::function<Schedule()>;

  struct Rules {
    Judge judge;
    std::function<bool(const Outcome&)> wantsWitness;
    std::function<Witness(const Schedule&, const Outcome&)> explain;
    /// If set: told of every path that comes to an outcome, to say if it keeps it, and of each `settle`.
    std::function<bool(const Outcome&, const Scheduler&)> onPath;
    std::function<void()> onSettle;
  };

  Findings(Walk& walk, Rules rules) : walk_(walk), rules_(std::move(rules)) {}

  // The walk is in the state that these speak of.
  /// The execution is over, or goes on for ever with `stuck`.
  void noteEnd(const std::optional<Stuck>& stuck, const Scheduler& schedule);
  /// A hang only if the program can also end.
  void noteLivelock(Stuck stuck, const Scheduler& schedule);
  /// Call this after each step. A failure counts at once, in case its execution is never followed to the end.
  void noteStep(const Scheduler& schedule);
  /// With no move left: the first thread that is to blame, if any is.
  [[nodiscard]] std::optional<Stuck> findBlocked(const std::function<bool(std::size_t)>& isCandidate) const;

  /// Turns schedules into witnesses, which moves the walk. Call it before the walk learns.
  void settle();
  [[nodiscard]] bool hasViolation() const { return hasViolation_ || (canEnd_ && !livelocks_.empty()); }
  [[nodiscard]] bool neverEnds() const { return !canEnd_ && isEndless_; }
  void noteEndless() { isEndless_ = true; }
  /// What follows is found by the exhaustive search of that number, or with 0 by another.
  void setProof(std::uint64_t number) { proof_ = number; }
  /// That search is complete. The others have not folded what loops print, so only its outcomes are listed.
  void closeProof() { completeProof_ = proof_; }
  /// Grows whenever something is noted that was not known.
  [[nodiscard]] std::size_t discoveries() const {
    return judged_.size() + failed_.size() + keptPaths_ + (canEnd_ ? 1 : 0) + (isEndless_ ? 1 : 0);
  }
  /// Distinct and sorted.
  [[nodiscard]] std::vector<Outcome> outcomes() const;
  [[nodiscard]] std::vector<Witness> witnesses() const;

 private:
  struct Found {
    Outcome outcome;
    Schedule schedule;  ///< Empty once it has become the witness, or if none is wanted.
    std::optional<Witness> witness;
    std::uint64_t proof = 0;  ///< The last that came to it.
  };

  using Table = std::map<std::string, Found>;

  void note(Table& table, const std::optional<Stuck>& stuck, const Scheduler& schedule);

  Walk& walk_;
  Rules rules_;
  /// The transcripts and the stuck thread of each end that has been judged.
  std::map<std::vector<std::uint64_t>, Found*> judged_;
  std::uint64_t proof_ = 0, completeProof_ = 0;
  std::size_t bytes_ = 0, printed_ = 0;  ///< Of all labels, and of those with output.
  std::size_t keptPaths_ = 0;
  std::vector<Found*> unexplained_;
  Table ends_, livelocks_, failures_;
  std::set<std::string> explained_;  ///< Headlines.
  std::set<vm::Transcripts::Id> failed_;
  bool hasViolation_ = false, canEnd_ = false, isEndless_ = false;
};

}  // namespace jmm::explorer
