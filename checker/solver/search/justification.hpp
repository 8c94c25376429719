#pragma once

// The causality requirement of JLS 17.4.8, with Aspinall and Ševčík's repair.
//
// Only a read that races with its write needs committing. Each step adds an execution to the formula
// in which the reads committed so far see their final writes, all other reads see writes that happen
// before them, and at least one more read of the final execution appears, unordered with its write,
// and is committed. Actions are matched by thread, mode and variable, and writes also by value, one to
// one and afresh in each step. The final execution is legal if some steps commit all its racing reads.

#include <deque>
#include <map>
#include <optional>

#include "checker/solver/encoding/execution_encoding.hpp"

namespace jmm::checker {

class Justification {
 public:
  /// The analysis of `target` must be under the model for justifying executions.
  explicit Justification(ExecutionEncoding& target);

  void addStep();
  /// Whether the steps so far commit every racing read.
  Lit complete();

 private:
  struct Commitment {
    EventId read;
    std::vector<EventId> writes;  ///< Those that it may race with.
    Lit races;
    Lit committed = kNever;
  };

  /// For each event of the final execution, the like events of a step and whether each stands for it.
  using Matching = std::map<EventId, std::vector<std::pair<EventId, Lit>>>;

  void limitValues(ExecutionEncoding& execution);
  Matching match(ExecutionEncoding& step, const std::vector<EventId>& events);
  std::map<EventId, Lit> writeSeenBy(const Commitment& commitment, ExecutionEncoding& step,
                                     const Matching& writes, Lit committed);

  ExecutionEncoding& target_;
  Formula& formula_;
  const EventGraph& graph_;
  NodeId order_;
  std::vector<Commitment> commitments_;
  std::optional<std::vector<ValueSet>> possible_;  ///< By read, if known.
  std::deque<ExecutionEncoding> steps_;
};

}  // namespace jmm::checker
