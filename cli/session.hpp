#pragma once

// What one invocation does with a file and with each test in it. Only this knows the engines.

#include <vector>

#include "cli/batch.hpp"
#include "cli/inputs.hpp"
#include "cli/models.hpp"
#include "cli/presenter.hpp"
#include "cli/runs.hpp"

namespace jmm::cli {

/// Several threads may use it at once.
class Session {
 public:
  /// `isBatch`: the arguments are more than one file.
  Session(const Options& options, Console& console, const Runs& runs, bool isBatch);

  /// Neither this nor its tasks throw: whatever goes wrong becomes an Answer.
  std::vector<Task> load(const Input& input);
  /// Whether `load` would give a test, or an error that may hide one. Nothing is checked.
  [[nodiscard]] bool mayHaveTest(const Input& input) const;

 private:
  /// All of the file's tests; none for a file in a folder that holds no test.
  [[nodiscard]] std::vector<Test> readTests(const Input& input, const Deadline& deadline) const;
  /// Those that --test names. Throws InputError if the options need exactly one and there is not.
  [[nodiscard]] std::vector<Test> chooseTests(const Input& input, const std::vector<Test>& all) const;
  Answer answer(const Test& test, const Deadline& deadline);
  /// All that follows the search.
  Answer conclude(const Test& test, report::Report& report, const runner::NativeQueue::Ticket& ticket);
  /// What the task gives, or the answer for what it or its Answer::rest throws.
  [[nodiscard]] Answer guarded(const Culprit& culprit, const Task& task) const;
  /// Under the named models.
  report::Report check(const Test& test, const std::vector<std::string>& models, const Deadline& deadline);
  Advice findRepairs(const Test& test, const TestResult& result);

  [[nodiscard]] LoadOptions loadOptions(const Deadline& deadline) const;
  [[nodiscard]] checker::CheckOptions checkOptions(const Deadline& deadline) const;

  const Options& options_;
  Console& console_;
  const Runs& runs_;
  bool isBatch_;
  Models models_;
  Presenter presenter_;
};

}  // namespace jmm::cli
