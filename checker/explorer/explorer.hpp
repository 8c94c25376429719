#pragma once

// The explorer's public face: a compiled test in, its outcomes out.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/vm/settings.hpp"
#include "core/program/program.hpp"
#include "core/result/result.hpp"
#include "frontend/subject/compiled.hpp"
#include "frontend/subject/scenarios.hpp"

namespace jmm::explorer {

/// Whether the model of that name allows the program to satisfy its question.
using Allows = std::function<bool(const Program& program, const std::string& model)>;

struct Options {
  std::vector<std::string> models{std::string(kSequentialModel)};
  /// Confirms the executions that only a weak model may allow.
  Allows allows;
  /// For a class with no test in it.
  subject::ClassOptions classes;
  int calls = 3;
  std::size_t jobs = 1;

  vm::Settings machine;
  Deadline deadline;
  /// Go on after a violation, and shorten no trace.
  bool everything = false;
  /// Give up after about so many seconds' worth of steps.
  std::optional<double> budget;
  /// The same for a weak model, while others wait for their turn.
  double firstTry = 12;
  Witnesses witnesses = Witnesses::None;
  /// Otherwise threads are switched at every shared access, which changes no result.
  bool reduces = true;
  /// Told the number of states now and then.
  std::function<void(std::uint64_t)> progress;
  /// Told all that a model's envelope allows, confirmed or not, once that has been searched completely.
  std::function<void(std::string_view model, const std::vector<Outcome>&)> onEnvelope;
};

struct Result {
  /// The verdicts are not yet decided, and the races are always there. A user's model gets a gap.
  TestResult test;
  bool startsThreads = false;
  /// For a class that is violated: its smallest scenario as a Java program.
  std::string program;
};

/// Throws InputError if the program cannot be run. Several threads may call it at once.
Result explore(const subject::CompiledTest& test, const Options& options);

}  // namespace jmm::explorer
