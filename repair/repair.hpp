#pragma once

// --fix: the cheapest edits of a test's source after which the chosen models hold and no update is lost.

#include <functional>
#include <string>
#include <vector>

#include "core/result/advice.hpp"
#include "core/result/errors.hpp"
#include "core/result/result.hpp"

namespace jmm::repair {

/// Checks one version of a test under the model with this name, with no witnesses.
using Check = std::function<TestResult(const std::string& model)>;

/// All that the search needs of an engine.
struct Examiner {
  /// Reads the test anew, with each of `edited` in place of the file that has its path. It and its Check
  /// end by the deadline, and throw InputError if the edits do not make a program.
  std::function<Check(const std::vector<SourcePtr>& edited, const Deadline& deadline)> load;
  /// Where the test touches shared variables. If this is not set, they are inferred from the races, the
  /// lost updates and the witnesses of the result, and only the result's sources are edited.
  std::function<Sharing()> sharing;
};

/// `result` is what the engine found for the test as it is saved. Several threads may call it at once.
Advice findRepairs(const TestResult& result, const Examiner& examiner, const Deadline& deadline);

}  // namespace jmm::repair
