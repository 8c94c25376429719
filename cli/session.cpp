#include "cli/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/examiner.hpp"
#include "cli/graphviz.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"
#include "report/findings.hpp"
#include "report/layout.hpp"
#include "report/page.hpp"
#include "report/rows.hpp"

namespace jmm::cli {
namespace {

Status statusOf(const report::Report& report) {
  if (std::ranges::any_of(report.runs, &Run::refutesItsModel)) return Status::Refuted;
  Status status = Status::Holds;
  for (const ModelResult& model : report.result.models) {
    if (model.verdict == Verdict::Violated) return Status::Violated;
    if (model.verdict == Verdict::Incomplete) status = Status::Incomplete;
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

/// The machine's own model if it is among those asked for, and otherwise the first, as an experiment.
const ModelResult& judgeOf(const TestResult& result, Target machine) {
  const auto own = std::find_if(result.models.begin(), result.models.end(), [&](const ModelResult& model) {
    return model.model == factsOf(machine).model;
  });
  return own != result.models.end() ? *own : result.models.front();
}

/// The test called `name`, or else those whose last part it is.
std::vector<Test> testsNamed(const std::vector<Test>& tests, const std::string& name) {
  std::vector<Test> found;
  std::copy_if(tests.begin(), tests.end(), std::back_inserter(found),
               [&](const Test& test) { return test.name == name; });
  if (!found.empty()) return found;
  std::copy_if(tests.begin(), tests.end(), std::back_inserter(found), [&](const Test& test) {
    return test.kind == Test::Kind::Jcstress && test.name.ends_with('.' + name);
  });
  return found;
}

std::string namesOf(const std::vector<Test>& tests) {
  std::string names;
  for (const Test& test : tests) names += "\n  " + test.name;
  return names;
}

}  // namespace

Session::Session(const Options& options, Console& console, bool isBatch)
    : options_(options), console_(console), isBatch_(isBatch), models_(options) {}

std::vector<Task> Session::load(const Input& input) {
  const auto ready = [](Answer answer) -> std::vector<Task> {
    return {[answer = std::move(answer)] { return answer; }};
  };
  if (input.error) {
    const bool json = options_.format == Format::Json;
    return ready({Status::BadInput, json ? report::errorAsJson(input.path, "", *input.error) : "",
                  *input.error + '\n'});
  }
  try {
    console_.setActivity("reading " + input.path);
    const Deadline deadline(options_.timeout);
    std::vector<Test> tests = readTests(input, deadline);
    // Reading counts against each test's time, but waiting for a worker does not.
    const double spent = options_.timeout - deadline.secondsLeft();
    std::vector<Task> tasks;
    tasks.reserve(tests.size());
    for (Test& test : tests) {
      tasks.emplace_back([this, spent, test = std::move(test)] {
        try {
          return answer(test, Deadline(options_.timeout).atMost(options_.timeout - spent));
        } catch (const std::exception&) {
          return explainFailure(test.source->path, &test);
        }
      });
    }
    return tasks;
  } catch (const std::exception&) {
    return ready(explainFailure(input.path, nullptr));
  }
}

std::vector<Test> Session::readTests(const Input& input, const Deadline& deadline) const {
  const SourcePtr source = readSource(input.path);
  const LoadOptions loading = loadOptions(deadline);
  std::vector<Test> all;
  if (input.path.ends_with(".litmus")) {
    all.push_back(litmus::loadLitmus(source, loading));
  } else if (!input.walked || frontend::holdsTest(source, loading)) {
    all = frontend::loadJava(source, loading);
  }
  std::vector<Test> tests = options_.test ? testsNamed(all, *options_.test) : all;
  if (tests.empty() && options_.test && !isBatch_) {
    throw InputError(input.path,
                     fmt::format("no test is named '{}'; the file has:{}", *options_.test, namesOf(all)));
  }
  const bool needsOne = options_.html || options_.compare || options_.patch ||
                        (options_.emit && options_.emit != Emission::Assembly);
  if (tests.size() > 1 && needsOne) {
    throw InputError(input.path, "the file has several tests; choose one with --test:" + namesOf(tests));
  }
  return tests;
}

Answer Session::answer(const Test& test, const Deadline& deadline) {
  console_.setActivity("checking " + test.name);
  if (options_.emit) return emit(test, deadline);
  report::Report report = check(test, deadline);
  addRuns(test, report);
  if (options_.fix) {
    const Deadline fresh(options_.timeout);
    console_.setActivity("repairing " + test.name);
    const auto modelNamed = [this](const std::string& name) { return models_.load({name}).front(); };
    report.advice = test.kind == Test::Kind::Litmus
                        ? Advice{{}, {"Repairs are made to Java source, and this is a litmus test."}}
                        : repair::findRepairs(report.result,
                                              examineWithSolver(test, loadOptions(fresh), checkOptions(fresh),
                                                                report.result.unroll, modelNamed),
                                              fresh);
  }
  Answer answer = options_.patch ? presentPatch(report) : present(report);
  if (options_.html) writePage(report, answer);
  return answer;
}

/// A page that cannot be made does not take the report on standard output with it.
void Session::writePage(const report::Report& report, Answer& answer) const {
  try {
    writeFile(*options_.html, report::asHtml(report, [&](const std::vector<std::string>& graphs) {
      return layOutGraphs(graphs, std::max(options_.timeout, Options().timeout));
    }));
  } catch (const InputError& error) {
    answer.status = std::max(answer.status, Status::BadInput);
    answer.errors += fmt::format("{}\n", error.what());
  }
}

Answer Session::presentPatch(const report::Report& report) const {
  Answer answer{statusOf(report)};
  const Advice& advice = report.advice.value();
  for (const std::string& remark : advice.remarks) answer.errors += remark + '\n';
  if (*options_.patch <= advice.repairs.size()) {
    const Repair& repair = advice.repairs[*options_.patch - 1];
    answer.output = repair.diff;
    answer.errors +=
        fmt::format("Repair {} of {}: {}\n", *options_.patch, advice.repairs.size(), repair.description);
  } else if (!advice.repairs.empty()) {
    answer.status = std::max(answer.status, Status::BadInput);
    answer.errors += fmt::format("{}: error: there is no repair {}; the last is {}\n", report.file,
                                 *options_.patch, advice.repairs.size());
  }
  return answer;
}

LoadOptions Session::loadOptions(const Deadline& deadline) const {
  LoadOptions loading;
  loading.sourcePath = options_.sourcePath;
  loading.question = options_.why;
  loading.deadline = deadline;
  return loading;
}

checker::CheckOptions Session::checkOptions(const Deadline& deadline) const {
  checker::CheckOptions checking;
  checking.bounds = {options_.unroll, options_.shrink, deadline};
  checking.failOnRace = options_.failOnRace;
  return checking;
}

report::Report Session::check(const Test& test, const Deadline& deadline) {
  const bool text = options_.format == Format::Text && !options_.patch;
  checker::CheckOptions checking = checkOptions(deadline);
  checking.addJavaVerdict = (text && !options_.emit) || options_.html;
  if (options_.why) {
    checking.witnesses = checker::Witnesses::Question;
  } else if (options_.html || options_.emit) {
    checking.witnesses = checker::Witnesses::Outcomes;
  } else if (text || options_.traces) {
    checking.witnesses = checker::Witnesses::Violations;
  }
  report::Report report{test.source->path, test.name, test.kind, test.herd};
  const double before = deadline.secondsLeft();
  report.result = checker::check(test, models_.load(models_.namesFor(test.target)), checking);
  report.seconds = before - deadline.secondsLeft();
  report.racesViolate = options_.failOnRace;
  report.explainsQuestion = options_.why.has_value();
  return report;
}

runner::RunOptions Session::runOptions(const Test& test, int unroll) const {
  runner::RunOptions running;
  running.bounds = {unroll, options_.shrink, Deadline(options_.timeout)};
  running.seconds = options_.seconds;
  running.sourcePath = options_.sourcePath;
  running.progress = [this, &test](const std::string& stage) {
    console_.setActivity(stage + " " + test.name);
  };
  return running;
}

void Session::addRuns(const Test& test, report::Report& report) const {
  const auto add = [&](Run run, Target machine) {
    report.runs.push_back(
        runner::judge(std::move(run), judgeOf(report.result, machine), report.result.models));
  };
  try {
    for (const Backend backend : options_.runs) {
      const runner::RunOptions running = runOptions(test, report.result.unroll);
      if (backend == Backend::Jvm) {
        add(runner::runJvm(test, running), Target::Java);
      } else {
        Run run = runner::runNative(test, running);
        add(std::move(run), runner::hostTarget().value());
      }
    }
    if (options_.compare) {
      const SourcePtr output = readSource(*options_.compare);
      add(runner::readNativeOutput(test, output, runOptions(test, options_.unroll)),
          runner::targetOfOutput(output));
    }
  } catch (const LimitReached& limit) {
    report.runGap = fmt::format("the test was not run: {}", limit.what());
  }
}

Answer Session::present(const report::Report& report) const {
  Answer answer{statusOf(report)};
  if (report.runGap) {
    answer.status = std::max(answer.status, Status::Incomplete);
    answer.errors = fmt::format("{}: incomplete: {}\n", report.file, *report.runGap);
  }
  answer.difference = describeDifference(report);
  switch (options_.format) {
    case Format::Text:
      answer.output = report::asText(report, {console_.wantsColour(), options_.everything});
      break;
    case Format::Json: answer.output = report::asJson(report); break;
    case Format::Herd:
      answer.output = report::asHerdLog(report);
      // The log has no place for these.
      for (const std::string& gap : report::describeGaps(report)) {
        answer.errors += fmt::format("{}: incomplete {}\n", report.file, gap);
      }
      for (const Run& run : report.runs) {
        if (run.refutesItsModel())
          answer.errors += fmt::format("{}: {}\n", report.file, report::describeRun(report, run));
      }
      break;
  }
  return answer;
}

Answer Session::explainFailure(const std::string& file, const Test* test) const {
  const std::string name = test != nullptr ? test->name : std::filesystem::path(file).stem().string();
  const auto failure = [&](Status status, const std::string& message) -> Answer {
    const bool json = options_.format == Format::Json;
    const bool hasSiblings = test != nullptr && test->kind == Test::Kind::Jcstress;
    return {status, json ? report::errorAsJson(file, test != nullptr ? name : "", message) : "",
            hasSiblings ? fmt::format("{}\nThe test {} was not checked.\n", message, name) : message + '\n'};
  };
  const auto incomplete = [&](const std::string& gap) -> Answer {
    if (options_.emit || options_.patch)
      return {Status::Incomplete, "", fmt::format("{}: incomplete: {}\n", file, gap)};
    report::Report report{file, name};
    for (const std::string& model : models_.namesFor(test != nullptr ? test->target : Target::Java)) {
      report.result.models.push_back({model, Verdict::Incomplete, {gap}});
      if (model == kJavaModel) report.result.races.emplace();
    }
    report.result.racesComplete = false;
    return present(report);
  };
  try {
    throw;
  } catch (const InputError& error) {
    return failure(Status::BadInput, error.what());
  } catch (const LimitReached& limit) {
    return incomplete(limit.what());
  } catch (const std::bad_alloc&) {
    return incomplete("the memory ran out; allow more, or lower -j or --unroll");
  } catch (const std::exception& error) {
    return failure(
        Status::Fault,
        fmt::format("{}: internal error: {}\nThis is a fault in jmmcheck; please report it with the file.",
                    file, error.what()));
  }
}

}  // namespace jmm::cli
