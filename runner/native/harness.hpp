#pragma once

// The native harness of a test: its C++ source, and the Run in what it prints.

#include <string>
#include <string_view>
#include <vector>

#include "core/program/mapping.hpp"
#include "runner/native/essence.hpp"
#include "runner/runner.hpp"

namespace jmm::runner {

class NativeHarness {
 public:
  /// Throws InputError for a litmus test of another architecture.
  NativeHarness(const Test& test, Target target, const Mapping& mapping, const Bounds& bounds);

  /// One self-contained file that runs for `seconds` unless told otherwise.
  [[nodiscard]] std::string source(double seconds) const;
  /// The test's own code in this namespace, with `int run(int argc, char** argv, double seconds)`.
  [[nodiscard]] std::string testCode(std::string_view space) const;
  /// The part of that file that holds the test's threads and tables.
  [[nodiscard]] std::string scenarioCode() const;
  /// Its instructions, which is what a compiler's time grows with.
  [[nodiscard]] std::size_t size() const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Target target() const { return target_; }
  /// Mapped.
  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const UserFiles& files() const { return files_; }
  /// Of the essence of the test's files and its name within them, and of nothing that jmmcheck makes of them.
  [[nodiscard]] std::string fingerprint() const;
  /// The rounds that shrunk loops run, or 0 if none was shrunk.
  [[nodiscard]] int shrink() const;

 private:
  /// The lines that the harness prints first, as the contents of a C++ string literal.
  [[nodiscard]] std::string header() const;

  std::string name_;
  Target target_;
  Bounds bounds_;
  Program program_;
  UserFiles files_;
};

/// With the machine's own mapping. Throws InputError if no harness runs there.
NativeHarness harnessFor(const Test& test, Target target, const Bounds& bounds);

/// The runtime's headers in one piece, which every test's code needs before it.
std::string runtimeFor(Target target);

/// Compiles a harness of the test for this machine and runs it.
Run compileAndRun(const Test& test, const NativeHarness& harness, const RunOptions& options);

/// What an output says about the harness that printed it.
struct OutputHeader {
  int format;
  std::string test;
  Target target;
  int unroll;
};
OutputHeader readHeader(const SourceFile& output);

/// The Run in an output of any format, which need not come from this release. `harness` is the test's for
/// the output's header. Throws InputError unless it is a whole output for this test.
Run readOutput(const Test& test, const NativeHarness& harness, const SourceFile& output);

/// FNV-1a, in hexadecimal. It is the same on every machine.
std::string fingerprintOf(std::string_view text);

/// The first line of an output is this word and the number of its format.
constexpr std::string_view kOutputMagic = "jmmcheck-native";
constexpr int kOutputFormat = 2;

}  // namespace jmm::runner
