#pragma once

// --fix: the cheapest edits of a test's source after which the chosen models hold.

#include <string>
#include <vector>

#include "checker/solver/checker.hpp"

namespace jmm::repair {

struct Repair {
  std::string description;  ///< "make helper volatile"
  std::string diff;         ///< A unified diff against the files as they are saved.
};

struct Advice {
  /// Alternatives, cheapest first. With any one of them a complete search finds no violation.
  std::vector<Repair> repairs;
  /// Sentences: what is not enough, why there is no repair, what cut the search short.
  std::vector<std::string> remarks;
};

/// `result` is what checker::check gave for the other arguments, and `load` is what `test` was loaded
/// with. The search ends at options.bounds.deadline. Several threads may call it at once.
Advice findRepairs(const Test& test, const TestResult& result, const LoadOptions& load,
                   const std::vector<checker::ModelPtr>& models, const checker::CheckOptions& options);

/// The remarks, then each repair under a numbered heading. Every line has its end.
std::string describe(const Advice& advice);

}  // namespace jmm::repair
