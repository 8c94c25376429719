#include "runner/native/first_format.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "core/program/registers.hpp"

namespace jmm::runner {
namespace {

Mapping firstMapping(Target target) {
  Mapping mapping = mappingFor(target);
  if (target == Target::X86) {
    mapping[Operation::MonitorExit].mode = Mode::Volatile;
  } else {
    mapping[Operation::ReleaseStore].before = mapping[Operation::ReleaseUpdate].before = {FenceKind::DmbIsh};
  }
  return mapping;
}

/// The program without the marks that it did not have then.
Program withoutMarks(Program program) {
  std::set<Register> marks;
  for (const Assertion& assertion : program.assertions)
    marks.insert(assertion.reached.begin(), assertion.reached.end());
  const auto strip = [&](Code& code) {
    std::erase_if(code, [&](const Instruction& instruction) {
      const auto* compute = std::get_if<Compute>(&instruction.action);
      return compute != nullptr && marks.contains(compute->result);
    });
    for (Instruction& instruction : code) {
      if (auto* unlock = std::get_if<Unlock>(&instruction.action)) unlock->volatileStore = false;
    }
  };
  strip(program.epilogue);
  for (Thread& thread : program.threads) strip(thread.code);
  forEachRegister(program, [&](Register& source) {
    const auto earlier = static_cast<std::size_t>(std::distance(marks.begin(), marks.lower_bound(source)));
    source = static_cast<Register>(index(source) - earlier);
  });
  program.assertions.clear();
  return program;
}

/// A line of the harness as it was before End::Exit moved the ranks after it up.
std::string withFirstRanks(std::string line) {
  static const std::regex kRank(R"(^(      \{\d+, \d+, |.*\.cutRank = )(\d+))");
  std::smatch match;
  if (!line.starts_with("      {") && !line.starts_with("      .stopCount")) return line;
  if (!std::regex_search(line, match, kRank)) return line;
  const int rank = std::stoi(match[2]);
  if (rank <= 2 * static_cast<int>(End::Exit)) return line;
  return match.str(1) + std::to_string(rank - 2) + match.suffix().str();
}

}  // namespace

NativeHarness firstFormatHarness(const Test& test, Target target, const Bounds& bounds) {
  Test unmarked = test;
  unmarked.lower = [&](const Bounds& within) { return withoutMarks(test.lower(within)); };
  return {unmarked, target, firstMapping(target), bounds};
}

std::string firstFormatFingerprint(const NativeHarness& harness) {
  const std::string code = harness.scenarioCode();
  std::string kept;
  for (std::string_view rest = code; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    rest.remove_prefix(line.size());
    if (!line.starts_with("    //")) kept += withFirstRanks(std::string(line));
  }
  return fingerprintOf(kept);
}

}  // namespace jmm::runner
