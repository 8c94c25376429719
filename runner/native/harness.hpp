#pragma once

// The native harness of a test: its C++ source, and the Run in what it prints.

#include <string>
#include <string_view>
#include <vector>

#include "core/program/mapping.hpp"
#include "runner/runner.hpp"

namespace jmm::runner {

class NativeHarness {
 public:
  /// Throws InputError for a litmus test of another architecture.
  NativeHarness(const Test& test, Target target, const Mapping& mapping, const Bounds& bounds);

  /// One self-contained file that runs for `seconds` unless told otherwise.
  [[nodiscard]] std::string source(double seconds) const;
  /// The instructions of all the scenarios, which is what a compiler's time grows with.
  [[nodiscard]] std::size_t size() const;
  /// Throws InputError unless it is the whole output of this very harness.
  [[nodiscard]] Run read(const SourceFile& output) const;

 private:
  const Test& test_;
  Target target_;
  int unroll_;
  std::vector<Program> programs_;  ///< One for each scenario, mapped.
  std::string generated_;          ///< The part of the source that varies.
  std::string fingerprint_;        ///< Of that part.
};

/// Compiles a harness for this machine and runs it.
Run compileAndRun(const NativeHarness& harness, const RunOptions& options);

/// What an output says about the harness that printed it.
struct OutputHeader {
  Target target;
  int unroll;
};
OutputHeader readHeader(const SourceFile& output);

/// The first line of an output, with the version of its format.
constexpr std::string_view kOutputMagic = "jmmcheck-native 1";

}  // namespace jmm::runner
