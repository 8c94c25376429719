// Reads what a native harness printed. It may come from another machine, so nothing in it is trusted.

#include <fmt/format.h>

#include "runner/histogram.hpp"
#include "runner/native/first_format.hpp"
#include "runner/native/harness.hpp"
#include "runner/native/legend.hpp"
#include "runner/output_lines.hpp"
#include "runner/runner.hpp"

namespace jmm::runner {
namespace {

constexpr std::int64_t kMostInstances = std::int64_t{1} << 53;
constexpr std::int64_t kLargestInt = std::numeric_limits<int>::max();

OutputHeader readHeader(const SourceFile& output, OutputLines& lines) {
  if (!lines.accept(kOutputMagic))
    throw InputError(output.path, "this is not the output of a harness from --emit cpp");
  const auto format = static_cast<int>(lines.number(1, kLargestInt));
  if (format > kOutputFormat)
    lines.fail("a later version of jmmcheck wrote this harness; read it with that one");
  std::string test = lines.expect("test").text();
  const auto target = findTarget(lines.expect("target").text());
  if (!target || !factsOf(*target).hasHarness) lines.fail("no harness runs on this target");
  return {format, std::move(test), *target, static_cast<int>(lines.expect("unroll").number(0, kLargestInt))};
}

[[noreturn]] void refuseOtherTest(const SourceFile& output, const OutputHeader& header,
                                  const std::string& test) {
  throw InputError(output.path,
                   header.test == test
                       ? "the test has changed since this harness was emitted; emit it again"
                       : fmt::format("this is the output of the test '{}', not of '{}'", header.test, test));
}

/// Returns the number of its cores.
std::size_t readMachine(OutputLines& lines, Run& run) {
  run.backend = "native";
  run.cpu = lines.expect("cpu").text();
  run.compiler = lines.expect("compiler").text();
  return static_cast<std::size_t>(lines.expect("cores").number(1));
}

/// What follows a scenario's number. `readRow` reads an outcome's values, and is told its count.
template <class ReadRow>
void readCounts(OutputLines& lines, Run& run, ReadRow readRow) {
  run.seconds += static_cast<double>(lines.expect("microseconds").number(0)) / 1e6;
  const auto cut = static_cast<std::uint64_t>(lines.expect("cut").number(0, kMostInstances));
  run.cut += cut;
  run.iterations += cut;
  while (lines.accept("outcome")) {
    const auto count = static_cast<std::uint64_t>(lines.number(1, kMostInstances));
    run.iterations += count;
    readRow(count);
  }
}

class OutputReader {
 public:
  OutputReader(const Test& test, const NativeHarness& harness, const SourceFile& output)
      : test_(test),
        harness_(harness),
        output_(output),
        lines_(output),
        header_(readHeader(output, lines_)) {}

  Run read() {
    const Legend legend = header_.format == 1 ? rebuildLegend() : readOwnLegend();
    const std::size_t cores = readMachine(lines_, run_);
    readRows(legend);
    lines_.expect("end").finish();
    sortAndMerge(run_.histogram);
    addNotes(legend.program.threads.size(), cores);
    return std::move(run_);
  }

 private:
  Legend readOwnLegend() {
    if (lines_.expect("fingerprint").text() != harness_.fingerprint())
      refuseOtherTest(output_, header_, test_.name);
    if (const Value shrink = lines_.expect("shrink").number(0); shrink != harness_.shrink())
      lines_.fail(
          fmt::format("this harness shrank other loops, or by another count; pass --shrink {}", shrink));
    auto legend = readLegend(lines_.expect("legend").text(), harness_.files());
    if (!legend) lines_.fail("this line is damaged; copy the harness's output again");
    legend->program.grades = harness_.program().grades;
    return std::move(*legend);
  }

  /// A fingerprint that differs may mean no more than that Java is now translated in another way.
  Legend rebuildLegend() {
    confirmed_ = lines_.expect("fingerprint").text() == firstFormatFingerprint(harness_);
    if (!confirmed_ && (header_.test != test_.name || test_.target != Target::Java))
      refuseOtherTest(output_, header_, test_.name);
    return legendOf(harness_.program());
  }

  void readRows(const Legend& legend) {
    const OutcomeReader reader(legend.program);
    lines_.expect("scenario").number(0, 0);
    readCounts(lines_, run_, [&](std::uint64_t count) {
      if (auto outcome = readRow(legend, reader)) {
        run_.histogram.push_back({std::move(*outcome), count, Standing::NotCovered, !confirmed_});
      } else {
        filtered_ += count;
      }
    });
  }

  std::optional<Outcome> readRow(const Legend& legend, const OutcomeReader& reader) {
    RawOutcome raw;
    if (const Value end = lines_.number(0); end != 0) {
      if (!legend.ends.contains(end)) lines_.fail("the test cannot end in this way");
      raw.stop = legend.ends.at(end);
    }
    std::vector<Value> row;
    while (row.size() < legend.program.registerCount) row.push_back(lines_.number());
    for (const Register source : reader.registers()) raw.values.push_back(row[index(source)]);
    try {
      return reader.read(raw);
    } catch (const InternalError&) {
      lines_.fail("the test cannot have these values");
    }
  }

  void addNotes(std::size_t threads, std::size_t cores) {
    if (!confirmed_) {
      run_.notes.emplace_back(
          "This output is from release 0.2.0, and either the test or its translation has changed since. Its "
          "counts are read as if neither had, and refute no model. Emit the harness again to be sure.");
    }
    if (filtered_ != 0)
      run_.notes.push_back(fmt::format("The test's filter left out {} instances.", filtered_));
    if (threads <= cores) return;
    run_.notes.push_back(fmt::format(
        "The test's {} threads took turns on {} core{}, with a full fence between turns. All that was seen "
        "is real, but an outcome that needs {} cannot appear.",
        threads, cores, cores == 1 ? "" : "s", cores == 1 ? "a reordering" : "more threads at once"));
  }

  const Test& test_;
  const NativeHarness& harness_;
  const SourceFile& output_;
  OutputLines lines_;
  OutputHeader header_;
  Run run_;
  bool confirmed_ = true;  ///< The output is known to be that of this test.
  std::uint64_t filtered_ = 0;
};

}  // namespace

OutputHeader readHeader(const SourceFile& output) {
  OutputLines lines(output);
  return readHeader(output, lines);
}

bool isInFirstFormat(const SourcePtr& output) { return readHeader(*output).format == 1; }

Run readBareOutput(const std::string& test, const SourcePtr& output) {
  OutputLines lines(*output);
  if (const OutputHeader header = readHeader(*output, lines); header.test != test)
    refuseOtherTest(*output, header, test);
  lines.expect("fingerprint").text();
  Run run;
  readMachine(lines, run);
  while (lines.accept("scenario")) {
    const std::int64_t scenario = lines.number(0);
    readCounts(lines, run, [&](std::uint64_t count) {
      Outcome outcome;
      outcome.text = fmt::format("scenario {}, end {}", scenario, lines.number(0));
      if (const std::string registers = lines.text(); !registers.empty())
        outcome.text += ", registers " + registers;
      run.histogram.push_back({std::move(outcome), count, Standing::NotCovered, true});
    });
  }
  lines.expect("end").finish();
  sortAndMerge(run.histogram);
  run.notes.emplace_back(
      "This output is from release 0.2.0, which ran its own imitation of the JDK's classes. Its rows are "
      "shown as "
      "they were stored, and refute no model. End 0 is a normal end. Use --run jvm to run the real classes.");
  return run;
}

Run readOutput(const Test& test, const NativeHarness& harness, const SourceFile& output) {
  return OutputReader(test, harness, output).read();
}

}  // namespace jmm::runner
