#pragma once

// The JVM harness of a test: its Java source, and the Run in what it prints.

#include <set>
#include <string>
#include <vector>

#include "frontend/subject/compiled.hpp"
#include "runner/runner.hpp"

namespace jmm::runner {

struct JvmPlan {
  subject::CompiledTest test;
  /// The simple names of the classes, fields and methods that the user's classes refer to.
  std::set<std::string, std::less<>> words;

  /// What the harness evaluates once the threads have ended: the columns, and then each condition that is
  /// not among them.
  [[nodiscard]] std::vector<subject::Column> reads() const;
  [[nodiscard]] bool uses(std::initializer_list<std::string_view> any) const;
  /// Whether an instance could tell that its threads had served another.
  [[nodiscard]] bool needsOwnThreads() const;
};

/// Compiles the test's source. These throw InputError for a test that no JVM can run.
JvmPlan planJvm(const Test& test, const RunOptions& options);
JvmPlan planJvm(const subject::CompiledTest& test);

/// One file for the `java` launcher, which runs for `seconds` unless told otherwise.
std::string writeJvmHarness(const JvmPlan& plan, double seconds);

/// What `java` needs before the file's name.
const std::vector<std::string>& jvmOptions();

Run readJvmOutput(const JvmPlan& plan, const SourceFile& output);

}  // namespace jmm::runner
