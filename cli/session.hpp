#pragma once

// What one invocation does with a file and with each test in it.

#include <functional>
#include <string>
#include <vector>

#include "cli/batch.hpp"
#include "cli/inputs.hpp"
#include "cli/models.hpp"
#include "report/report.hpp"
#include "runner/runner.hpp"

namespace jmm::cli {

/// Several threads may use it at once.
class Session {
 public:
  /// `isBatch`: the arguments are more than one file.
  Session(const Options& options, Console& console, bool isBatch);

  /// Neither this nor its tasks throw: whatever goes wrong becomes an Answer.
  std::vector<Task> load(const Input& input);

 private:
  [[nodiscard]] std::vector<Test> readTests(const Input& input, const Deadline& deadline) const;
  Answer answer(const Test& test, const Deadline& deadline);
  report::Report check(const Test& test, const Deadline& deadline);
  void addRuns(const Test& test, report::Report& report) const;
  Answer emit(const Test& test, const Deadline& deadline);
  Answer emitLitmus(const Test& test, Target machine, const Deadline& deadline);
  Answer emitGraph(const Test& test, const Deadline& deadline);
  [[nodiscard]] Answer presentPatch(const report::Report& report) const;
  void writePage(const report::Report& report, Answer& answer) const;
  [[nodiscard]] Answer present(const report::Report& report) const;
  /// The answer for the exception that is being handled.
  [[nodiscard]] Answer explainFailure(const std::string& file, const Test* test) const;

  [[nodiscard]] LoadOptions loadOptions(const Deadline& deadline) const;
  [[nodiscard]] checker::CheckOptions checkOptions(const Deadline& deadline) const;
  [[nodiscard]] runner::RunOptions runOptions(const Test& test, int unroll) const;

  const Options& options_;
  Console& console_;
  bool isBatch_;
  Models models_;
};

}  // namespace jmm::cli
