#pragma once

// Runs a test for real, on this machine's cores or on the installed JDK, and sets what was seen
// beside what a model allows.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/program/test.hpp"
#include "core/result/result.hpp"
#include "core/result/run.hpp"

namespace jmm::subject {
struct CompiledTest;
}

namespace jmm::runner {

struct RunOptions {
  Bounds bounds;  ///< `unroll` is TestResult::unroll.
  double seconds = 1;
  std::vector<std::string> sourcePath;
  /// Told what is going on, such as "compiling" or "running".
  std::function<void(const std::string&)> progress;
  // For a JVM run.
  std::vector<std::string> classPath;
  std::optional<std::string> javaHome;
  std::map<std::string, std::string> properties;
  std::optional<std::string> question;  ///< That of --why, which may add columns.
};

/// X86 or Arm, or nothing on another machine.
std::optional<Target> hostTarget();

// These throw InputError for a missing compiler or JDK, a test for another architecture, and the
// like. The Run is not yet judged.
Run runNative(const Test& test, const RunOptions& options);
/// It needs only the test's source and name.
Run runJvm(const Test& test, const RunOptions& options);
/// For a test that came as class files.
Run runJvm(const subject::CompiledTest& test, const RunOptions& options);

/// One self-contained C++ file, and the Run in what it printed on another machine.
std::string emitCpp(const Test& test, Target target, const RunOptions& options);
Run readNativeOutput(const Test& test, const SourcePtr& output, const RunOptions& options);
/// Output in format 1 has no legend. For a test that only the explorer takes, its rows stay numbers.
bool isInFirstFormat(const SourcePtr& output);
Run readBareOutput(const std::string& test, const SourcePtr& output);
/// The machine that such output came from.
Target targetOfOutput(const SourcePtr& output);

std::string emitJava(const Test& test, const RunOptions& options);
std::string emitJava(const subject::CompiledTest& test, const RunOptions& options);

/// `run` with its model named and each count's standing set.
Run judge(Run run, const ModelResult& model);
/// The same under `model`, one of `models`, with `refutes` filled in from all of them.
Run judge(Run run, const ModelResult& model, const std::vector<ModelResult>& models);

}  // namespace jmm::runner
