#pragma once

// The outcomes under a model that defines causal-order. An execution with no cycle in that order and
// rf is legal at once. Only outcomes that no such execution has go through Justification, with one
// step, then two, and so on until no execution with a new outcome can take another step.

#include "checker/solver/search/enumeration.hpp"
#include "checker/solver/search/justification.hpp"

namespace jmm::checker {

/// The model, restricted to the executions that need no justifying.
Model withoutCausalCycles(const Model& model);

/// The final execution of a program, which may have a causal cycle, with the steps that justify it.
class CausalSearch {
 public:
  /// With `readAhead`, reads may also take values from beyond a cut, only to show that one is reached.
  CausalSearch(const Job& job, const Model& model, bool readAhead);

  /// Whether the program's shape allows a causal cycle at all. If not, nothing else may be called.
  [[nodiscard]] bool mayHaveCycle() const { return execution_ != nullptr; }
  ExecutionEncoding& execution() { return *execution_; }
  OutcomeEncoding& outcome() { return *outcome_; }
  Justification& justification() { return *justification_; }

 private:
  Model final_;
  Model justifying_;
  Analysis analysis_;
  Formula formula_;
  std::unique_ptr<Relations> relations_;
  TermValues values_;
  std::unique_ptr<ExecutionEncoding> execution_;
  std::unique_ptr<OutcomeEncoding> outcome_;
  std::unique_ptr<Justification> justification_;
};

/// Adds the legal outcomes that only executions with a causal cycle have. Returns false if causality
/// had no say: the axioms allow no other outcome.
bool enumerateCyclicOutcomes(const Job& job, const Model& model, Findings& findings);

}  // namespace jmm::checker
