// The text report: the table, a verdict for each model, what else was noticed, and traces.

#include <fmt/format.h>

#include <algorithm>

#include "core/result/label.hpp"
#include "report/findings.hpp"
#include "report/layout.hpp"
#include "report/table.hpp"
#include "report/trace.hpp"

namespace jmm::report {
namespace {

constexpr std::size_t kMostRaces = 12;

std::string drawVerdicts(const Report& report, const Style& style) {
  std::size_t nameWidth = 0;
  std::size_t verdictWidth = 0;
  for (const ModelResult& model : report.result.models) {
    nameWidth = std::max(nameWidth, widthOf(printable(model.model)));
    verdictWidth = std::max(verdictWidth, nameOf(model.verdict).size());
  }
  std::string text;
  for (const ModelResult& model : report.result.models) {
    const Ink ink = model.verdict == Verdict::Holds      ? Ink::Green
                    : model.verdict == Verdict::Violated ? Ink::Red
                                                         : Ink::Yellow;
    text += fmt::format("  {} {} {}\n", padded(printable(model.model) + ':', nameWidth + 1),
                        paint(padded(nameOf(model.verdict), verdictWidth), ink, style),
                        describeVerdict(report, model));
  }
  return text;
}

std::string drawRaces(const Report& report, const Style& style) {
  const TestResult& result = report.result;
  // Without jmm among the models, the closing line names the races.
  if (!result.races || (result.javaVerdict && !report.racesViolate)) return "";
  const std::vector<Race>& races = *result.races;
  if (races.empty()) {
    return !result.shrunk.empty() ? "No data race was found in the shrunk program.\n"
           : result.racesComplete ? "No data race.\n"
                                  : "No data race was found so far.\n";
  }
  std::string text = fmt::format("{}: nothing orders these accesses, and one of each pair writes.\n",
                                 paint(races.size() == 1 ? "Data race" : "Data races", Ink::Yellow, style));
  const bool all = style.everything || report.racesViolate;
  const std::size_t shown = all ? races.size() : std::min(races.size(), kMostRaces);
  for (std::size_t i = 0; i < shown; ++i) text += paragraph("  ", describeRace(report, races[i]));
  if (shown < races.size())
    text += fmt::format("  ... and {} more (--all lists them)\n", races.size() - shown);
  if (!result.racesComplete) text += "  There may be more.\n";
  return text;
}

std::string drawLostUpdates(const Report& report, const Style& style) {
  const std::vector<Race>& updates = report.result.lostUpdates;
  if (updates.empty()) return "";
  std::string text = fmt::format(
      "{}: another thread can write between this statement's read and its write, volatile or not.\n",
      paint(updates.size() == 1 ? "Lost update" : "Lost updates", Ink::Yellow, style));
  const std::size_t shown = style.everything ? updates.size() : std::min(updates.size(), kMostRaces);
  for (std::size_t i = 0; i < shown; ++i) text += paragraph("  ", describeLostUpdate(report, updates[i]));
  if (shown < updates.size())
    text += fmt::format("  ... and {} more (--all lists them)\n", updates.size() - shown);
  return text;
}

std::string drawRemarks(const Report& report, const Style& style) {
  std::string text;
  if (const std::string answer = describeAnswer(report); !answer.empty()) text += paragraph("", answer);
  for (const std::string& gap : describeGaps(report)) text += paragraph("Incomplete ", gap);
  for (const Run& run : report.runs) {
    text += paragraph(run.backend == "jvm"   ? "JVM run: "
                      : run.backend == "log" ? "Logged run: "
                                             : "Native run: ",
                      describeRun(report, run));
  }
  text += drawRaces(report, style) + drawLostUpdates(report, style);
  for (const std::string& sentence : describeIdleChecks(report)) text += paragraph("Warning: ", sentence);
  for (const std::string& note : collectNotes(report)) text += paragraph("Note: ", note);
  if (const std::string assumed = describeAssumptions(report); !assumed.empty())
    text += paragraph("Assumptions: ", assumed);
  return text;
}

std::string heading(std::string_view text, const Style& style) {
  std::string lines = paragraph("", text);
  lines.pop_back();
  return fmt::format("\n{}\n", paint(lines, Ink::Bold, style));
}

std::string drawAdvice(const Advice& advice) {
  std::string text;
  for (const std::string& remark : advice.remarks) text += remark + '\n';
  for (std::size_t i = 0; i < advice.repairs.size(); ++i) {
    text += fmt::format("{}Repair {} of {}: {}\n{}", text.empty() ? "" : "\n", i + 1, advice.repairs.size(),
                        advice.repairs[i].description, advice.repairs[i].diff);
  }
  return text;
}

std::string drawExplanations(const Report& report, const Style& style) {
  std::string text;
  for (const ModelResult& model : report.result.models) {
    for (const Witness& witness : model.witnesses) {
      const Outcome& outcome = witness.outcome;
      if (!outcome.violates && !report.explainsQuestion) continue;
      text += heading(fmt::format("How it happens under {} ({}):", model.model, headlineOf(outcome)), style);
      text += drawWitness(witness, style);
    }
    if (model.refutation) {
      const bool proven = model.exists() == false;
      text += heading(fmt::format(fmt::runtime(proven ? "Why {} forbids {}:"
                                                      : "What the incomplete {} search has against {}:"),
                                  model.model, report.result.question.value_or("it")),
                      style);
      text += drawRefutation(*model.refutation, style);
    }
  }
  return text;
}

}  // namespace

std::string asText(const Report& report, const Style& style) {
  std::string text =
      fmt::format("{} ({})\n\n{}\n{}", paint(printable(report.test), Ink::Bold, style),
                  printable(report.file), drawTable(report, style), drawVerdicts(report, style));
  if (const std::string remarks = drawRemarks(report, style); !remarks.empty()) text += '\n' + remarks;
  text += drawExplanations(report, style);
  if (const std::string closing = describeJavaVerdict(report); !closing.empty()) {
    const Ink ink = report.result.javaVerdict == Verdict::Violated ? Ink::Red : Ink::Plain;
    text += fmt::format("\n{}\n", paint(printable(closing), ink, style));
  }
  if (report.advice) text += '\n' + drawAdvice(*report.advice);
  return text;
}

}  // namespace jmm::report
