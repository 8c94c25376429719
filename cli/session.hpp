#pragma once

// What one invocation does with a file and with each test in it. Only this knows the engines.

#include <vector>

#include "checker/engine/engine.hpp"
#include "cli/batch.hpp"
#include "cli/emission.hpp"
#include "cli/inputs.hpp"
#include "cli/models.hpp"
#include "cli/presenter.hpp"
#include "cli/runs.hpp"

namespace jmm::cli {

/// Several threads may use it at once.
class Session {
 public:
  Session(const Options& options, Console& console, const Runs& runs, const Inputs& inputs);

  /// Neither this nor its tasks throw: whatever goes wrong becomes an Answer.
  std::vector<Task> load(const Input& input);
  /// Whether `load` would give a test, or an error that may hide one. Nothing is checked.
  [[nodiscard]] bool mayHaveTest(const Input& input);

 private:
  /// All of the file's tests; none for a file in a folder that holds no test.
  [[nodiscard]] std::vector<engine::Case> readTests(const Input& input, const Deadline& deadline);
  /// Those that --test names. Throws InputError if the options need exactly one and there is not.
  [[nodiscard]] std::vector<engine::Case> chooseTests(const Input& input,
                                                      const std::vector<engine::Case>& all) const;
  Answer answer(const engine::Case& test, const Deadline& deadline);
  /// All that follows the search.
  Answer conclude(const engine::Case& test, report::Report& report,
                  const runner::NativeQueue::Ticket& ticket);
  /// What the task gives, or the answer for what it or its Answer::rest throws.
  [[nodiscard]] Answer guarded(const Culprit& culprit, const Task& task) const;
  /// Under the named models.
  Finding check(const engine::Case& test, const std::vector<std::string>& models, const Deadline& deadline);
  Advice findRepairs(const engine::Case& test, const TestResult& result);

  engine::Request requestFor(const std::vector<std::string>& models, const Deadline& deadline);

  const Options& options_;
  Console& console_;
  const Runs& runs_;
  bool isBatch_;
  engine::Settings settings_;
  engine::Loader loader_;
  Models models_;
  Presenter presenter_;
};

}  // namespace jmm::cli
