#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include "core/process/workspace.hpp"
#include "runner/cores.hpp"
#include "runner/native/first_format.hpp"
#include "runner/native/harness.hpp"

namespace jmm::runner {
namespace {

/// $CXX, which like make's may hold several words.
std::vector<std::string> compilerWords() {
  const char* chosen = std::getenv("CXX");
  std::istringstream text(chosen != nullptr ? chosen : "");
  std::vector<std::string> words;
  for (std::string word; text >> word;) words.push_back(word);
  if (words.empty()) words.emplace_back("c++");
  return words;
}

/// Optimising a long function takes more time than the run would gain.
std::string optimisationFor(std::size_t instructions) {
  return instructions < 200 ? "-O2" : instructions < 3000 ? "-O1" : "-O0";
}

std::string compile(const Workspace& workspace, const NativeHarness& harness, const RunOptions& options) {
  constexpr double kLimit = 300;
  Command command{compilerWords(), kLimit};
  const std::string compiler = command.words.front();
  std::string program = workspace.path("harness");
#if defined(__aarch64__) && defined(__linux__)
  if ((getauxval(AT_HWCAP) & HWCAP_ATOMICS) != 0) command.words.emplace_back("-march=armv8.1-a");
#endif
  command.words.insert(
      command.words.end(),
      {"-std=c++20", optimisationFor(harness.size()), "-w", "-pipe", "-pthread", "-fno-exceptions",
       workspace.write("harness.cpp", harness.source(options.seconds)), "-o", program});
  const Exit exit = workspace.run(command);
  if (exit.kind == Exit::Kind::NotStarted && exit.code == ENOENT) {
    throw InputError(
        "jmmcheck",
        fmt::format("--run native needs a C++ compiler, and '{}' was not found; install g++ or clang++ "
                    "(on Debian: apt install g++), or name one in $CXX",
                    compiler));
  }
  if (!exit.succeeded()) {
    throw InputError("jmmcheck", fmt::format("the harness needs g++ 11, clang++ 14 or later, but '{}' {}",
                                             compiler, exit.describe()));
  }
  return program;
}

}  // namespace

Run compileAndRun(const Test& test, const NativeHarness& harness, const RunOptions& options) {
  // A batch that has begun is finished, which on a busy machine can take a while.
  constexpr double kGrace = 60;
  const auto turn = takeCores();
  const Workspace workspace;
  report(options, "compiling");
  const std::string program = compile(workspace, harness, options);
  report(options, "running");
  const Exit exit = workspace.run({{program}, 2 * options.seconds + kGrace, ticker(options)});
  if (exit.succeeded()) return readOutput(test, harness, exit.output);
  const bool forbidden = exit.kind == Exit::Kind::NotStarted && exit.code == EACCES;
  const bool illegal = exit.kind == Exit::Kind::Signalled && exit.code == SIGILL;
  throw InputError("jmmcheck", fmt::format("the harness {}{}", exit.describe(),
                                           forbidden ? "; set TMPDIR to a folder where programs may run"
                                           : illegal ? "; this CPU lacks an instruction that the test uses"
                                                     : ""));
}

std::optional<Target> hostTarget() {
#if defined(__x86_64__)
  return Target::X86;
#elif defined(__aarch64__)
  return Target::Arm;
#else
  return std::nullopt;
#endif
}

Run runNative(const Test& test, const RunOptions& options) {
  const auto target = hostTarget();
  if (!target)
    throw InputError("jmmcheck",
                     "--run native needs an x86-64 or AArch64 machine; --emit cpp writes a harness for one");
  return compileAndRun(test, NativeHarness(test, *target, mappingFor(*target), options.bounds), options);
}

std::string emitCpp(const Test& test, Target target, const RunOptions& options) {
  if (!factsOf(target).hasHarness)
    throw InputError("jmmcheck", "--emit cpp needs --target x86 or --target arm");
  return NativeHarness(test, target, mappingFor(target), options.bounds).source(options.seconds);
}

Run readNativeOutput(const Test& test, const SourcePtr& output, const RunOptions& options) {
  const OutputHeader header = readHeader(*output);
  Bounds bounds = options.bounds;
  bounds.unroll = header.unroll;
  const NativeHarness harness = header.format == 1
                                    ? firstFormatHarness(test, header.target, bounds)
                                    : NativeHarness(test, header.target, mappingFor(header.target), bounds);
  return readOutput(test, harness, *output);
}

Target targetOfOutput(const SourcePtr& output) { return readHeader(*output).target; }

}  // namespace jmm::runner
