#pragma once

#include "checker/solver/search/findings.hpp"

namespace jmm::checker {

struct RaceFindings {
  std::vector<Race> races;
  bool internal = false;  ///< The library's bookkeeping has a race, which is not the user's concern.
  bool cut = false;       ///< Some execution reaches a gap.
  bool deepens = false;
};

/// The model whose `race` is that of `java` and whose axioms are sequential consistency.
Model raceModel(const Model& java);

/// Finds every pair of lines that race in some execution, finished or not. Throws LimitReached.
void findRaces(const Job& job, const Model& model, RaceFindings& findings);

/// Whether the guarantee for race-free programs covers the program: it has no access mode but plain and
/// volatile.
bool usesOnlyJlsModes(const Program& program);

}  // namespace jmm::checker
