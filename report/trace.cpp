#include "report/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/layout.hpp"

namespace jmm::report {
namespace {

constexpr std::size_t kLongestTrace = 60;
constexpr std::size_t kMostCycles = 4;
constexpr std::size_t kSourceWidth = 44;

const SourceFile* homeOf(const std::vector<SourcePtr>& sources) {
  return sources.empty() ? nullptr : sources[0].get();
}

std::string placeOf(const Step& step, const SourceFile* home) {
  return step.span.line == 0 ? "" : describeLine(step.span, home);
}

std::string manner(const Step& step) {
  return step.how.empty() || step.how == "plain" ? "" : fmt::format(" ({})", step.how);
}

/// The code that a step came from, or nothing if it is the line of the step before.
std::string excerpt(const Step& step, const Step* previous) {
  if (previous != nullptr && previous->span.file == step.span.file && previous->span.line == step.span.line &&
      previous->thread == step.thread) {
    return "";
  }
  const std::string line = printable(sourceAt(step.span));
  // A line of a litmus test holds every thread's code, so only the instruction itself helps.
  if (line.empty() || step.span.file->path.ends_with(".litmus")) return "";
  return "| " + clipped(line, kSourceWidth);
}

}  // namespace

std::string_view nameOfKind(const Step& step) {
  static constexpr std::array<std::string_view, index(Step::Kind::Call) + 1> kNames{
      "initial", "read",  "write", "lock",   "unlock", "fence",
      "freeze",  "start", "begin", "finish", "join",   "call"};
  return kNames.at(index(step.kind));
}

std::string describeStep(const Step& step) {
  switch (step.kind) {
    case Step::Kind::Initial: return fmt::format("{} starts as {}", step.variable, step.value);
    case Step::Kind::Read: return fmt::format("reads {} = {}{}", step.variable, step.value, manner(step));
    case Step::Kind::Write: return fmt::format("writes {} = {}{}", step.variable, step.value, manner(step));
    case Step::Kind::Lock: return "locks " + step.variable;
    case Step::Kind::Unlock: return "unlocks " + step.variable;
    case Step::Kind::Fence: return "fence" + manner(step);
    case Step::Kind::Freeze: return "freezes the final fields it wrote";
    case Step::Kind::Start: return "starts " + step.variable;
    case Step::Kind::Begin: return "begins";
    case Step::Kind::Finish: return "ends";
    case Step::Kind::Call: return step.value;
    case Step::Kind::Join: break;
  }
  return "joins " + step.variable;
}

bool isShown(const Step& step) {
  return !step.internal && step.kind != Step::Kind::Initial && step.kind != Step::Kind::Begin &&
         step.kind != Step::Kind::Finish;
}

std::vector<TraceLine> traceOf(const Witness& witness) {
  const std::vector<Step>& steps = witness.steps;
  std::vector<TraceLine> lines;
  std::vector<std::size_t> numbers(steps.size(), 0);
  const auto completesUpdate = [&](std::size_t i) {
    return i > 0 && i < steps.size() && steps[i].atomic && steps[i].kind == Step::Kind::Write &&
           steps[i - 1].atomic && steps[i - 1].kind == Step::Kind::Read &&
           steps[i - 1].thread == steps[i].thread;
  };
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    if (!isShown(step)) continue;
    if (!completesUpdate(i)) {
      lines.push_back({i, witness.threads.at(step.thread), placeOf(step, homeOf(witness.sources)),
                       completesUpdate(i + 1)
                           ? fmt::format("changes {} from {} to {} atomically{}", step.variable, step.value,
                                         steps[i + 1].value, manner(step))
                           : describeStep(step)});
    }
    numbers[i] = lines.size();
  }
  for (TraceLine& line : lines) {
    const Step& step = steps[line.step];
    if (step.kind == Step::Kind::Read && step.readsFrom && numbers.at(*step.readsFrom) != 0) {
      line.action += fmt::format(", from step {}", numbers[*step.readsFrom]);
    }
    if (step.repeats) line.action += ", again and again";
  }
  return lines;
}

std::string drawWitness(const Witness& witness, const Style& style) {
  const std::vector<TraceLine> trace = traceOf(witness);
  // The end of an execution is where it goes wrong, so a long one loses its middle.
  const bool shorten = !style.everything && trace.size() > kLongestTrace;
  const std::size_t gapStart = shorten ? kLongestTrace / 4 : trace.size();
  const std::size_t gapEnd = shorten ? trace.size() - kLongestTrace / 2 : trace.size();
  std::vector<std::vector<std::string>> lines;
  const Step* previous = nullptr;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (i == gapStart) lines.push_back({fmt::format("... {} steps (--all lists them)", gapEnd - gapStart)});
    if (i >= gapStart && i < gapEnd) continue;
    const Step& step = witness.steps[trace[i].step];
    lines.push_back({fmt::format("{:>{}}.", i + 1, std::to_string(trace.size()).size()), trace[i].thread,
                     trace[i].place, trace[i].action, excerpt(step, previous)});
    previous = &step;
  }
  std::string text = alignColumns(lines, "  ");
  for (const std::string& remark : witness.remarks) text += paragraph("  - ", remark);
  return text.empty() ? "  No shared variable is involved.\n" : text;
}

std::string drawRefutation(const Refutation& refutation, const Style& style) {
  const std::vector<Cycle>& cycles = refutation.cycles;
  const std::size_t shown = style.everything ? cycles.size() : std::min(cycles.size(), kMostCycles);
  std::string text;
  if (!cycles.empty()) {
    text = fmt::format("  {} way of getting there closes {}, where each step must come before the next:\n",
                       refutation.remark.empty() ? "Every" : "A",
                       cycles.size() == 1 ? "this cycle" : "one of these cycles");
  }
  for (std::size_t i = 0; i < shown; ++i) {
    const Cycle& cycle = cycles[i];
    std::vector<std::vector<std::string>> lines;
    for (std::size_t j = 0; j < cycle.steps.size(); ++j) {
      const Step& step = cycle.steps[j];
      lines.push_back({step.kind == Step::Kind::Initial ? "" : cycle.threads.at(step.thread),
                       placeOf(step, homeOf(refutation.sources)), describeStep(step)});
      lines.push_back({fmt::format("  v {}", cycle.edges.at(j))});
    }
    lines.push_back({fmt::format("back to the first step, which the rule \"{}\" forbids", cycle.axiom)});
    text += '\n' + alignColumns(lines, "    ");
  }
  if (shown < cycles.size()) {
    text += fmt::format("\n  ... and {} (--all lists them)\n", counted(cycles.size() - shown, "more cycle"));
  }
  if (!refutation.remark.empty()) text += (text.empty() ? "" : "\n") + paragraph("  ", refutation.remark);
  return text;
}

}  // namespace jmm::report
