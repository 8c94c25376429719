#include "core/result/label.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm {
namespace {

void spellValues(Outcome& outcome, Spelling spelling) {
  const bool herd = spelling == Spelling::Herd;
  outcome.text.clear();
  outcome.text.reserve(8 * outcome.values.size());
  for (std::size_t i = 0; i < outcome.values.size(); ++i) {
    if (i > 0) outcome.text += herd ? " " : ", ";
    if (spelling != Spelling::Jcstress) outcome.text.append(outcome.columns->at(i)).append("=");
    outcome.text += outcome.values[i];
    if (herd) outcome.text += ';';
  }
}

void grade(Outcome& outcome, bool termination, const std::vector<GradeRule>& grades) {
  const bool stuck = outcome.end == End::Hang || outcome.end == End::Deadlock;
  if (outcome.end != End::Normal && !(termination && stuck)) return;
  if (termination) {
    const bool threw = !outcome.values.empty() && outcome.values[0] == "true";
    outcome.text = stuck ? "STALE" : threw ? "ERROR" : "TERMINATED";
    outcome.values.clear();
  }
  const GradeRule* rule = findGrade(grades, outcome.text);
  outcome.grade = rule != nullptr ? rule->grade : Grade::Forbidden;
  outcome.remark = rule != nullptr ? rule->description : "no @Outcome lists it";
  outcome.violates = outcome.grade == Grade::Forbidden;
}

}  // namespace

void endAbnormally(Outcome& outcome, const Ending& ending) {
  const std::string line = describeLine(ending.span, ending.home);
  outcome.end = ending.end;
  outcome.violates = true;
  outcome.place = ending.span;
  outcome.values.clear();
  switch (ending.end) {
    case End::Hang: outcome.text = fmt::format("hang: {} loops for ever at {}", ending.thread, line); break;
    case End::Deadlock:
      outcome.text = fmt::format("deadlock: {} waits for ever at {}", ending.thread, line);
      break;
    default: outcome.text = fmt::format("{} in {} at {}", ending.message, ending.thread, line);
  }
}

void addOutput(Outcome& outcome, std::string thread, std::string_view printed) {
  if (printed.empty()) return;
  std::vector<std::string> lines;
  while (!printed.empty()) {
    const auto end = std::min(printed.find('\n'), printed.size());
    lines.emplace_back(printed.substr(0, end));
    printed.remove_prefix(std::min(end + 1, printed.size()));
  }
  std::pair entry(std::move(thread), std::move(lines));
  const auto place = std::upper_bound(outcome.output.begin(), outcome.output.end(), entry);
  outcome.output.insert(place, std::move(entry));
}

void spellLabel(Outcome& outcome, Spelling spelling, const std::vector<GradeRule>& grades) {
  if (spelling == Spelling::Termination) {
    outcome.columns = std::make_shared<const std::vector<std::string>>();
  } else if (outcome.end == End::Normal) {
    spellValues(outcome, spelling);
  }
  if (spelling == Spelling::Jcstress || spelling == Spelling::Termination) {
    outcome.output.clear();
    return grade(outcome, spelling == Spelling::Termination, grades);
  }
  for (const auto& [thread, lines] : outcome.output) {
    outcome.text += fmt::format("{}{} prints", outcome.text.empty() ? "" : "; ", thread);
    for (const std::string& line : lines) outcome.text += fmt::format(" \"{}\"", line);
  }
  if (outcome.text.empty() && spelling == Spelling::Named) outcome.text = "ends normally";
}

std::string_view headlineOf(const Outcome& outcome) {
  const std::string_view text = outcome.text;
  if (outcome.end == End::Normal || outcome.output.empty()) return text;
  return text.substr(0, text.find(fmt::format("; {} prints", outcome.output[0].first)));
}

}  // namespace jmm
