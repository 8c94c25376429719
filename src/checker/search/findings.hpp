#pragma once

#include <string>
#include <unordered_set>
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
  struct Hash {
    std::size_t operator()(const RawOutcome& outcome) const {
      std::size_t hash = outcome.stop ? outcome.stop->instruction + 1 : 0;
      for (const Value value : outcome.values)
        hash = (hash ^ static_cast<std::size_t>(value)) * 0x9E3779B97F4A7C15U + 1;
      return hash ^ hash >> 32U;
    }
  };

  std::unordered_set<RawOutcome, Hash> outcomes;
  std::vector<Gap> gaps;
  std::vector<std::string> flags;
};

}  // namespace jmm::checker
