#pragma once

#include <set>
#include <string>
#include <vector>

#include "checker/solver/analysis/analysis.hpp"
#include "checker/solver/encoding/outcome_encoding.hpp"

namespace jmm::checker {

/// One program at one bound.
struct Job {
  const Program& program;
  int unroll;
  Optimisations optimisations;
  Deadline deadline;
  PrivateSolver* solver = nullptr;  ///< Set where it matters which solution is found.

  /// Options for a search that tells threads apart, and so must not order identical ones.
  [[nodiscard]] AnalysisOptions exactOptions(UnfoldOptions unfold = {},
                                             Derivations derivations = Derivations::Acyclic) const {
    AnalysisOptions options{unfold, derivations, optimisations, deadline};
    options.optimisations.orderTwins = false;
    return options;
  }
};

/// The deadline for what follows a search. One that the time-out stopped still deserves half a second.
inline Deadline withGrace(const Deadline& deadline) {
  constexpr double kGrace = 0.5;
  return deadline.secondsLeft() < kGrace ? Deadline(kGrace) : deadline;
}

/// What a search has found so far. It is filled in place, so that a time-out loses nothing.
struct Findings {
  std::set<RawOutcome> outcomes;
  std::vector<Gap> gaps;
  std::vector<std::string> flags;
  OutcomeSize size;  ///< Of all the outcomes.
};

}  // namespace jmm::checker
