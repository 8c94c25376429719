// Reads what a native harness printed. It may come from another machine, so nothing in it is trusted.

#include <fmt/format.h>

#include "runner/histogram.hpp"
#include "runner/native/harness.hpp"
#include "runner/native/storage.hpp"
#include "runner/output_lines.hpp"

namespace jmm::runner {
namespace {

constexpr std::int64_t kMostInstances = std::int64_t{1} << 53;

OutputHeader readHeader(const SourceFile& output, OutputLines& lines, std::string& test) {
  const std::size_t space = kOutputMagic.find(' ');
  if (!lines.accept(kOutputMagic.substr(0, space))) {
    throw InputError(output.path, "this is not the output of a harness from --emit cpp");
  }
  if (lines.text() != kOutputMagic.substr(space + 1))
    lines.fail("another version of jmmcheck wrote this harness; emit it again");
  test = lines.expect("test").text();
  const std::string target = lines.expect("target").text();
  if (target != nameOf(Target::X86) && target != nameOf(Target::Arm))
    lines.fail("the target is neither x86 nor arm");
  return {target == nameOf(Target::X86) ? Target::X86 : Target::Arm,
          static_cast<int>(lines.expect("unroll").number(0, std::numeric_limits<int>::max()))};
}

/// Decodes the end of an instance, as embedded/native/tally.hpp numbers it.
std::optional<Stop> readStop(const Program& program, OutputLines& lines) {
  const auto end = static_cast<std::size_t>(lines.number(0));
  if (end == 0) return std::nullopt;
  const std::size_t thread = (end - 1) % (kMaxThreads + 1);
  const std::size_t place = (end - 1) / (kMaxThreads + 1);
  if (thread > program.threads.size() || place >= codeOf(program, thread).size() ||
      !canEndAt(codeOf(program, thread)[place].action)) {
    lines.fail("the test cannot end in this way");
  }
  return Stop{static_cast<ThreadId>(thread), static_cast<std::uint32_t>(place)};
}

}  // namespace

OutputHeader readHeader(const SourceFile& output) {
  OutputLines lines(output);
  std::string test;
  return readHeader(output, lines, test);
}

Run NativeHarness::read(const SourceFile& output) const {
  OutputLines lines(output);
  std::string test;
  readHeader(output, lines, test);
  if (lines.expect("fingerprint").text() != fingerprint_) {
    throw InputError(
        output.path,
        test == test_.name
            ? "the test, --shrink or jmmcheck has changed since this harness was emitted; emit it again"
            : fmt::format("this is the output of the test '{}', not of '{}'", test, test_.name));
  }
  Run run;
  run.backend = "native";
  run.cpu = lines.expect("cpu").text();
  run.compiler = lines.expect("compiler").text();
  const auto cores = static_cast<std::size_t>(lines.expect("cores").number(1));
  std::size_t threads = 0;
  std::uint64_t filtered = 0;
  for (std::size_t scenario = 0; scenario < programs_.size(); ++scenario) {
    const Program& program = programs_[scenario];
    const OutcomeReader reader(program);
    threads = std::max(threads, program.threads.size());
    lines.expect("scenario").number(static_cast<Value>(scenario), static_cast<Value>(scenario));
    run.seconds += static_cast<double>(lines.expect("microseconds").number(0)) / 1e6;
    run.cut += static_cast<std::uint64_t>(lines.expect("cut").number(0, kMostInstances));
    while (lines.accept("outcome")) {
      const auto count = static_cast<std::uint64_t>(lines.number(1, kMostInstances));
      RawOutcome raw{readStop(program, lines), {}};
      for (std::size_t i = 0; i < reader.registers().size(); ++i) raw.values.push_back(lines.number());
      run.iterations += count;
      if (auto outcome = reader.read(raw)) {
        run.histogram.push_back({inScenario(std::move(*outcome), test_, scenario), count});
      } else {
        filtered += count;
      }
    }
  }
  lines.expect("end").finish();
  run.iterations += run.cut;
  sortAndMerge(run.histogram);
  if (filtered != 0) run.notes.push_back(fmt::format("The test's filter left out {} instances.", filtered));
  if (threads > cores) {
    run.notes.push_back(fmt::format(
        "The test's {} threads took turns on {} core{}, with a full fence between turns. All that was seen "
        "is real, but "
        "an outcome that needs {} cannot appear.",
        threads, cores, cores == 1 ? "" : "s", cores == 1 ? "a reordering" : "more threads at once"));
  }
  return run;
}

}  // namespace jmm::runner
