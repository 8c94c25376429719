#pragma once

// Sets real runs beside a test's result: those of --run, and those that --compare reads.

#include <optional>

#include "checker/engine/loader.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "report/report.hpp"
#include "runner/log.hpp"
#include "runner/native/queue.hpp"
#include "runner/runner.hpp"

namespace jmm::cli {

/// Several threads may use it at once.
class Runs {
 public:
  /// Throws InputError if the file of --compare cannot be read.
  Runs(const Options& options, Console& console, bool isBatch);

  /// Null unless --compare names a log. The output of one harness for one file is none.
  [[nodiscard]] const runner::Log* log() const { return log_ ? &*log_ : nullptr; }
  /// Whether --compare names output that can be shown without the solver's form of the test.
  [[nodiscard]] bool readsBareOutput() const { return readsBareOutput_; }
  /// Whether `announce` gives tickets.
  [[nodiscard]] bool compilesTogether() const;
  /// Says that `add` will be called for the test, so that its native harness can be compiled with others.
  /// Null if there is nothing to gain.
  [[nodiscard]] runner::NativeQueue::Ticket announce(const engine::Case& test,
                                                     const TestResult& result) const;
  /// Makes and judges the runs. What a JVM is seen to do wrong changes the verdict.
  void add(const engine::Case& test, report::Report& report, const runner::NativeQueue::Ticket& ticket) const;
  [[nodiscard]] runner::RunOptions optionsFor(const std::string& test, int unroll) const;

 private:
  [[nodiscard]] Run readOutput(const engine::Case& test, const SourcePtr& output) const;
  void compareWithLog(const Test& test, report::Report& report) const;

  const Options& options_;
  Console& console_;
  std::optional<runner::Log> log_;
  bool readsBareOutput_ = false;
  mutable runner::NativeQueue queue_;
};

}  // namespace jmm::cli
