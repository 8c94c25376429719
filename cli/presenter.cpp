#include "cli/presenter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "checker/engine/engine.hpp"
#include "cli/graphviz.hpp"
#include "core/process/files.hpp"
#include "core/result/verdict.hpp"
#include "report/findings.hpp"
#include "report/page.hpp"
#include "report/rows.hpp"

namespace jmm::cli {
namespace {

Status statusOf(const report::Report& report) {
  // Whether a log refutes a model is known only once every file with the entry's name has been tried.
  if (!report.compared && std::ranges::any_of(report.runs, &Run::refutesItsModel)) return Status::Refuted;
  Status status = report.runWentWrong ? Status::Violated : report.runGap ? Status::Incomplete : Status::Holds;
  for (const ModelResult& model : report.result.models) {
    if (model.verdict == Verdict::Violated) status = Status::Violated;
    if (model.verdict == Verdict::Incomplete) status = std::max(status, Status::Incomplete);
  }
  return status;
}

std::vector<std::string> describeDifference(const report::Report& report) {
  std::vector<std::string> cells;
  if (!report::modelsDiffer(report.result)) return cells;
  cells.push_back(report.test);
  for (const ModelResult& model : report.result.models) {
    cells.push_back(fmt::format("{} {}{}{}{}", model.model, model.outcomes.size(),
                                model.complete() ? "" : "+", model.exists() == true ? "*" : "",
                                model.verdict == Verdict::Violated ? "!" : ""));
  }
  cells.push_back(report.file);
  return cells;
}

Observation observationOf(const ModelResult& model) {
  bool satisfied = false;
  bool unsatisfied = false;
  for (const Outcome& outcome : model.outcomes) {
    if (outcome.end == End::Normal) (outcome.satisfiesQuestion ? satisfied : unsatisfied) = true;
  }
  if (satisfied && unsatisfied) return Observation::Sometimes;
  if (!model.complete()) return Observation::Undecided;
  return satisfied ? Observation::Always : Observation::Never;
}

void summarise(const report::Report& report, Answer& answer) {
  answer.test = report.test;
  answer.file = report.file;
  answer.compared = report.compared;
  if (!report.compared) answer.difference = describeDifference(report);
  for (const ModelResult& model : report.result.models) {
    if (report.herd) answer.observations.emplace_back(model.model, observationOf(model));
    const auto refutesIt = [&](const Run& run) { return std::ranges::count(run.refutes, model.model) > 0; };
    if (!report.compared && std::ranges::any_of(report.runs, refutesIt))
      answer.refutes.push_back(model.model);
  }
}

std::string nameOf(const Culprit& culprit) {
  return culprit.test.empty() ? std::filesystem::path(culprit.file).stem().string() : culprit.test;
}

}  // namespace

std::string describeGapsApart(const report::Report& report) {
  std::string text;
  for (const std::string& gap : report::describeGaps(report))
    text += fmt::format("{}: incomplete {}\n", report.file, gap);
  return text;
}

Answer Presenter::present(const report::Report& report) const {
  Answer answer{statusOf(report)};
  if (report.runGap) answer.errors = fmt::format("{}: incomplete: {}\n", report.file, *report.runGap);
  summarise(report, answer);
  options_.patch ? printPatch(report, answer) : printReport(report, answer);
  return answer;
}

void Presenter::printReport(const report::Report& report, Answer& answer) const {
  const report::Style style{colour_, options_.everything};
  switch (options_.format) {
    case Format::Text: answer.output = report::asText(report, style); break;
    case Format::Json: answer.output = report::asJson(report); break;
    case Format::Junit:
    case Format::Sarif: answer.digest = report::digestOf(report, {false, style.everything}); break;
    case Format::Herd:
      answer.output = report::asHerdLog(report);
      answer.errors += describeGapsApart(report);
      for (const Run& run : report.runs) {
        if (!run.refutes.empty())
          answer.errors += fmt::format("{}: {}\n", report.file, report::describeRun(report, run));
      }
      break;
  }
}

void Presenter::printPatch(const report::Report& report, Answer& answer) const {
  const Advice& advice = report.advice.value();
  const std::size_t wanted = options_.patch.value();
  for (const std::string& remark : advice.remarks) answer.errors += remark + '\n';
  if (wanted <= advice.repairs.size()) {
    const Repair& repair = advice.repairs[wanted - 1];
    answer.output = repair.diff;
    answer.errors += fmt::format("Repair {} of {}: {}\n", wanted, advice.repairs.size(), repair.description);
  } else if (!advice.repairs.empty()) {
    answer.status = std::max(answer.status, Status::BadInput);
    answer.errors += fmt::format("{}: error: there is no repair {}; the last is {}\n", report.file, wanted,
                                 advice.repairs.size());
  }
}

void Presenter::writePage(const report::Report& report, Answer& answer) const {
  constexpr double kLeastSeconds = 2;
  const auto layOut = [&](const std::vector<std::string>& graphs) {
    std::vector<std::string> pictures = layOutGraphs(graphs, std::max(options_.timeout, kLeastSeconds));
    if (const auto missing = std::ranges::count(pictures, ""); missing > 0) {
      answer.errors += fmt::format("{}: warning: Graphviz failed or ran out of time on {} of the {} graphs\n",
                                   options_.html.value(), missing, pictures.size());
    }
    return pictures;
  };
  try {
    replaceFile(options_.html.value(), report::asHtml(report, layOut));
  } catch (const InputError& error) {
    answer.status = std::max(answer.status, Status::BadInput);
    answer.errors += fmt::format("{}\n", error.what());
  }
}

Answer Presenter::fail(const Culprit& culprit, Status status, const std::string& diagnostic,
                       const InputError::Parts& parts) const {
  Answer answer{status, "", diagnostic + '\n', nameOf(culprit), culprit.file};
  if (culprit.hasSiblings) answer.errors += fmt::format("The test {} was not checked.\n", culprit.test);
  if (options_.format == Format::Json)
    answer.output = report::errorAsJson(culprit.file, culprit.test, diagnostic);
  if (options_.printsDocument())
    answer.digest = report::digestOfError(culprit.file, answer.test, diagnostic, parts);
  return answer;
}

Answer Presenter::refuse(const Culprit& culprit, const InputError& error) const {
  Answer answer = fail(culprit, Status::BadInput, error.what(), error.parts());
  if (dynamic_cast<const NotSupported*>(&error) == nullptr) return answer;
  const std::string& message = error.parts().message;
  answer.unsupported = message.substr(0, std::min(message.rfind(" is not supported"), message.find('\n')));
  if (culprit.isLitmus) return answer;
  if (const auto option = options_.needsSolver()) {
    answer.errors += fmt::format(
        "{} cannot serve this program: it works from the solver's form, and this needs the explorer. Leave "
        "it "
        "out to check the program, or try --run jvm.\n",
        *option);
  } else if (options_.engine == Engine::Solver) {
    answer.errors += "Without --engine solver, the explorer takes this program.\n";
  } else if (!options_.engine && !options_.models.empty() &&
             std::ranges::none_of(options_.models, engine::explorerKnows)) {
    answer.errors +=
        "Only the solver knows the chosen models. Under the default ones, the explorer takes this program.\n";
  }
  return answer;
}

Answer Presenter::giveUp(const Culprit& culprit, const std::string& gap) const {
  if (options_.emit || options_.patch || options_.campaign)
    return {Status::Incomplete, "", fmt::format("{}: incomplete: {}\n", culprit.file, gap)};
  report::Report report{culprit.file, nameOf(culprit)};
  report.result.racesComplete = false;
  for (const std::string& name : options_.models.empty() ? defaultModels(culprit.target) : options_.models) {
    ModelResult& model = report.result.models.emplace_back(ModelResult{.model = name, .gaps = {gap}});
    model.engine = options_.engine.value_or(Engine::Solver);
    decide(model, report.result, false);
    if (name == kJavaModel) report.result.races.emplace();
  }
  return present(report);
}

Answer Presenter::explainFailure(const Culprit& culprit) const {
  try {
    throw;
  } catch (const InputError& error) {
    return refuse(culprit, error);
  } catch (const LimitReached& limit) {
    return giveUp(culprit, limit.what());
  } catch (const std::bad_alloc&) {
    return giveUp(culprit, "the memory ran out; allow more, or lower -j or --unroll");
  } catch (const std::exception& error) {
    const std::string message = fmt::format("internal error: {}", error.what());
    return fail(culprit, Status::Fault,
                fmt::format("{}: {}\nThis is a fault in jmmcheck; please report it with the file.",
                            culprit.file, message),
                {culprit.file, 0, 0, message});
  }
}

}  // namespace jmm::cli
