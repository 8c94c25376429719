#pragma once

#include <set>
#include <string>
#include <vector>

#include "checker/analysis/analysis.hpp"
#include "checker/encoding/outcome_encoding.hpp"

namespace jmm::checker {

/// One program at one bound.
struct Job {
  const Program& program;
  int unroll;
  Optimisations optimisations;
  Deadline deadline;

  /// Options for a search that tells threads apart, and so must not order identical ones.
  [[nodiscard]] AnalysisOptions exactOptions(UnfoldOptions unfold = {},
                                             Derivations derivations = Derivations::Acyclic) const {
    AnalysisOptions options{unfold, derivations, optimisations, deadline};
    options.optimisations.orderTwins = false;
    return options;
  }
};

/// What a search has found so far. It is filled in place, so that a time-out loses nothing.
struct Findings {
  std::set<RawOutcome> outcomes;
  std::vector<Gap> gaps;
  std::vector<std::string> flags;
};

}  // namespace jmm::checker
