#pragma once

// A test in, one result out, from whichever engine can answer it.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/engine/loader.hpp"
#include "checker/solver/checker.hpp"

namespace jmm::engine {

struct Request {
  std::vector<std::string> models;
  /// Loads a model. The explorer may never ask for one.
  std::function<checker::ModelPtr(const std::string&)> modelNamed;
  Deadline deadline;
  Witnesses witnesses = Witnesses::None;
  bool addJavaVerdict = false;  ///< See checker::CheckOptions.
  /// Told the number of the explorer's states now and then.
  std::function<void(std::uint64_t)> progress;
};

struct Checked {
  TestResult result;  ///< With its verdicts decided.
  /// Why a JUnit test does not count, in words that follow a number: "disabled".
  std::optional<std::string> skipped;
  std::string program;  ///< For a class that is violated: its smallest scenario, in Java.
};

/// Whether the explorer can prove a test under this model. The others are the solver's.
bool explorerKnows(const std::string& model);

/// Throws InputError if no engine that the settings allow takes the test. Limits and the time-out become gaps
/// in the result. Several threads may call it at once.
Checked check(const Case& test, const Settings& settings, const Request& request);

}  // namespace jmm::engine
