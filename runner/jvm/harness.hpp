#pragma once

// The JVM harness of a test: its Java source, and the Run in what it prints.

#include <set>
#include <string>
#include <vector>

#include "runner/runner.hpp"

namespace jmm::runner {

/// All that the harness knows of a test. The code comes from the source; the checker's programs lend only the
/// names of columns and threads.
struct JvmPlan {
  std::vector<Program> programs;  ///< One for each scenario.
  std::vector<SourcePtr> files;   ///< The user's; the test's own comes first.
  /// Paths and texts for javac: `files` in their order, and then what is generated.
  std::vector<std::pair<std::string, std::string>> sources;
  std::vector<std::string> sourcePath;
  std::set<std::string, std::less<>> words;  ///< Every token of `files`.
  std::string driver;                        ///< The drivers' class name, less the scenario's number.
  std::vector<std::string> threads;
  std::vector<int> forms;   ///< As embedded/jvm/Javac.java numbers them.
  bool ownThreads = false;  ///< An instance could tell if its threads had served another.
};

/// Throws InputError for a litmus test.
JvmPlan planJvm(const Test& test, const RunOptions& options);

/// One file for the `java` launcher, which runs for `seconds` unless told otherwise.
std::string writeJvmHarness(const JvmPlan& plan, double seconds);

/// What `java` needs before the file's name.
const std::vector<std::string>& jvmOptions();

Run readJvmOutput(const Test& test, const JvmPlan& plan, const SourceFile& output);

}  // namespace jmm::runner
