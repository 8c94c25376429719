#include "report/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/result/grading.hpp"
#include "report/layout.hpp"

namespace jmm::report {
namespace {

std::string_view meaningOf(std::string_view model) {
  const ModelFacts* facts = findModel(model);
  return facts != nullptr ? facts->meaning : "under this model";
}

/// The listed results that no model allows. A FORBIDDEN one is expected not to happen.
std::vector<std::string> unreachableIds(const TestResult& result) {
  std::vector<std::string> ids;
  const auto& models = result.models;
  if (!std::all_of(models.begin(), models.end(), [](const ModelResult& model) { return model.complete(); })) {
    return ids;
  }
  for (const GradeRule& rule : result.grades) {
    if (rule.grade == Grade::Forbidden) continue;
    for (const std::string& id : rule.ids) {
      const bool allowed = std::any_of(models.rbegin(), models.rend(), [&](const ModelResult& model) {
        return std::any_of(model.outcomes.begin(), model.outcomes.end(),
                           [&](const Outcome& outcome) { return idMatches(id, outcome.text); });
      });
      if (!allowed && !id.empty()) ids.push_back(fmt::format("\"{}\" ({})", id, nameOf(rule.grade)));
    }
  }
  return ids;
}

}  // namespace

const SourceFile* homeOf(const Report& report) {
  return report.result.sources.empty() ? nullptr : report.result.sources[0].get();
}

std::string describeVerdict(const Report& report, const ModelResult& model) {
  const auto violations = static_cast<std::size_t>(std::count_if(
      model.outcomes.begin(), model.outcomes.end(), [](const Outcome& outcome) { return outcome.violates; }));
  std::string finding;
  if (model.seenViolated) {
    finding = "and the JVM run went wrong";
  } else if (model.verdict == Verdict::Violated) {
    finding = violations == 0 ? "and a data race (--fail-on-race)" : counted(violations, "violation");
  } else if (violations > 0) {
    finding = fmt::format("{} wrong, possibly because of the cut", grouped(violations));
  } else if (model.verdict == Verdict::Holds) {
    finding = "no violation";
  } else {
    finding = report.result.shrunk.empty() ? "no violation so far" : "no violation in the shrunk program";
  }
  if (!report.result.scope.empty()) finding += " in " + report.result.scope;
  if (model.engine != Engine::Solver) {
    finding += fmt::format(" ({}{})", nameOf(model.engine),
                           model.states ? ", " + counted(*model.states, "state") : "");
  }
  return fmt::format("{}: {}{}, {}", meaningOf(model.model), model.complete() ? "" : "found ",
                     counted(model.outcomes.size(), "outcome"), finding);
}

std::string describeRace(const Report& report, const Race& race) {
  const SourceFile* home = homeOf(report);
  const std::string first = describeLine(race.first, home);
  const std::string second = describeLine(race.second, home);
  if (first == second) return fmt::format("{} ({}, in two threads)", race.variable, first);
  if (race.first.file == home && race.second.file == home) {
    return fmt::format("{} (lines {} and {})", race.variable, race.first.line, race.second.line);
  }
  return fmt::format("{} ({} and {})", race.variable, first, second);
}

std::string describeLostUpdate(const Report& report, const Race& update) {
  const std::string own = describeLine(update.first, homeOf(report));
  const std::string other = describeLine(update.second, homeOf(report));
  return fmt::format("{} ({}; the other thread writes at {})", update.variable, own,
                     own == other ? "the same line" : other);
}

std::string describeRun(const Report& report, const Run& run) {
  const auto seenAs = [&](Standing standing) {
    return static_cast<std::size_t>(
        std::count_if(run.histogram.begin(), run.histogram.end(),
                      [&](const auto& count) { return count.standing == standing; }));
  };
  const auto& models = report.result.models;
  const auto judge =
      std::find_if(models.begin(), models.end(), [&](const auto& m) { return m.model == run.model; });
  std::string text = counted(run.iterations, "iteration");
  if (run.seconds > 0) text += fmt::format(" in {:.1f} s", run.seconds);
  if (!run.cpu.empty()) text += " on " + run.cpu;
  if (!run.compiler.empty()) text += fmt::format(" ({})", run.compiler);
  text += fmt::format(". It saw {} of the {} that {} allows", grouped(seenAs(Standing::Allowed)),
                      counted(judge == models.end() ? 0 : judge->outcomes.size(), "outcome"), run.model);
  if (const auto forbidden = seenAs(Standing::Forbidden); forbidden > 0) {
    text += fmt::format(", and {} that it FORBIDS", grouped(forbidden));
  } else if (const auto others = seenAs(Standing::NotCovered); others > 0) {
    text += fmt::format(", and {} that could not be judged", grouped(others));
  } else {
    text += ", and none that it forbids";
  }
  std::vector<std::string> refuted = run.refutes;
  std::erase(refuted, run.model);
  if (!refuted.empty()) text += ". It REFUTES " + listed(refuted);
  if (run.cut > 0)
    text += fmt::format(". {} reached the unrolling bound and were not compared", grouped(run.cut));
  return text + '.';
}

std::string describeAnswer(const Report& report) {
  if (!report.result.question) return "";
  std::vector<std::string> answers;
  for (const std::optional<bool> answer :
       {std::optional(false), std::optional(true), std::optional<bool>()}) {
    std::vector<std::string> models;
    for (const ModelResult& model : report.result.models) {
      if (model.exists() == answer) models.push_back(model.model);
    }
    if (models.empty()) continue;
    answers.push_back(fmt::format("{} under {}.",
                                  !answer   ? "Not decided"
                                  : *answer ? "Yes"
                                            : "No",
                                  listed(models)));
  }
  return fmt::format("Can {} happen{}? {}", *report.result.question,
                     report.result.shrunk.empty() ? "" : " in the shrunk program", fmt::join(answers, " "));
}

std::vector<std::string> describeGaps(const Report& report) {
  std::vector<std::pair<std::string, std::vector<std::string>>> gaps;
  for (const ModelResult& model : report.result.models) {
    for (const std::string& gap : model.gaps) {
      auto known =
          std::find_if(gaps.begin(), gaps.end(), [&](const auto& entry) { return entry.first == gap; });
      if (known == gaps.end()) known = gaps.insert(known, {gap, {}});
      known->second.push_back(model.model);
    }
  }
  std::vector<std::string> sentences;
  sentences.reserve(gaps.size());
  for (const auto& [gap, models] : gaps)
    sentences.push_back(fmt::format("under {}: {}", listed(models), gap));
  return sentences;
}

std::vector<std::string> describeIdleChecks(const Report& report) {
  std::vector<std::string> sentences;
  std::vector<std::string> lines;
  for (const Span& span : report.result.unreachedAssertions) {
    std::string line = describeLine(span, homeOf(report));
    if (std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
  }
  if (!lines.empty()) {
    sentences.push_back(fmt::format("No execution{} reaches the assert at {}, so {} nothing.",
                                    report.result.shrunk.empty() ? "" : " of the shrunk program",
                                    listed(lines), lines.size() == 1 ? "it checks" : "they check"));
  }
  std::vector<std::string> models;
  for (const ModelResult& model : report.result.models) {
    if (model.emptyFilter) models.push_back(model.model);
  }
  if (!models.empty())
    sentences.push_back(fmt::format("The filter leaves no execution under {}.", listed(models)));
  return sentences;
}

std::string describeAssumptions(const Report& report) {
  std::string text;
  for (const std::string& sentence : report.result.assumptions)
    text += fmt::format("{}{}{}", text.empty() ? "" : " ", sentence, sentence.ends_with('.') ? "" : ".");
  return text;
}

std::vector<std::string> collectNotes(const Report& report) {
  const TestResult& result = report.result;
  std::vector<std::string> notes = result.shrunk;
  std::erase_if(notes, [&](const std::string& note) {
    return std::any_of(result.models.begin(), result.models.end(), [&](const ModelResult& model) {
      return std::find(model.gaps.begin(), model.gaps.end(), note) != model.gaps.end();
    });
  });
  notes.insert(notes.end(), result.notes.begin(), result.notes.end());
  for (const Run& run : report.runs) notes.insert(notes.end(), run.notes.begin(), run.notes.end());
  for (const ModelResult& model : result.models) {
    for (const std::string& flag : model.flags)
      notes.push_back(flag == kUndefinedFlag
                          ? fmt::format("{} leaves the behaviour of this test undefined.", model.model)
                          : fmt::format("{} raises the flag {}.", model.model, flag));
  }
  if (const auto ids = unreachableIds(result); !ids.empty()) {
    notes.push_back(fmt::format("@Outcome lists {}, which no model here allows.", listed(ids)));
  }
  return notes;
}

std::string describeJavaVerdict(const Report& report) {
  constexpr std::size_t kNamedRaces = 3;
  const TestResult& result = report.result;
  if (!result.javaVerdict) return "";
  std::vector<std::string> variables;
  std::vector<std::string> races;
  for (const Race& race : result.races.value_or(std::vector<Race>())) {
    if (std::find(variables.begin(), variables.end(), race.variable) != variables.end()) continue;
    variables.push_back(race.variable);
    if (races.size() < kNamedRaces) races.push_back(describeRace(report, race));
  }
  if (variables.size() > races.size())
    races.push_back(counted(variables.size() - races.size(), "more variable"));

  std::string text = fmt::format("A short try did not decide it as Java ({})", kJavaModel);
  if (result.javaVerdict == Verdict::Holds) text = fmt::format("As Java ({}) it holds", kJavaModel);
  if (result.javaVerdict == Verdict::Violated)
    text = fmt::format("It is broken as Java: {} is violated", kJavaModel);
  if (!races.empty()) {
    text += "; data race on " + listed(races);
  } else if (result.races && result.racesComplete) {
    text += "; no data race";
  }
  return text + (result.javaVerdict == Verdict::Holds ? "." : fmt::format(". See --model {}.", kJavaModel));
}

}  // namespace jmm::report
