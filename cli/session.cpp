#include "cli/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/emission.hpp"
#include "cli/examiner.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm::cli {
namespace {

std::vector<Task> ready(Answer answer) {
  return {[answer = std::move(answer)] { return answer; }};
}

/// The test called `name`, or else those whose last part it is.
std::vector<Test> testsNamed(const std::vector<Test>& tests, const std::string& name) {
  std::vector<Test> found;
  std::ranges::copy_if(tests, std::back_inserter(found), [&](const Test& test) { return test.name == name; });
  if (!found.empty()) return found;
  std::ranges::copy_if(tests, std::back_inserter(found), [&](const Test& test) {
    return test.kind != Test::Kind::Litmus && test.name.ends_with('.' + name);
  });
  return found;
}

std::string namesOf(const std::vector<Test>& tests) {
  std::string names;
  for (const Test& test : tests) names += "\n  " + test.name;
  return names;
}

}  // namespace

Session::Session(const Options& options, Console& console, const Runs& runs, bool isBatch)
    : options_(options),
      console_(console),
      runs_(runs),
      isBatch_(isBatch),
      models_(options),
      presenter_(options, console.wantsColour()) {}

std::vector<Task> Session::load(const Input& input) {
  if (input.error) return ready(presenter_.refuse({input.path}, *input.error));
  try {
    console_.setActivity("reading " + input.path);
    const Deadline deadline(options_.timeout);
    const std::vector<Test> all = readTests(input, deadline);
    if (all.empty()) return ready(skip("file", "with no test"));
    std::vector<Test> tests = chooseTests(input, all);
    if (tests.empty()) return ready(skip("file", "with no test of that name"));
    // Reading counts against each test's time, but waiting for a worker does not.
    const double spent = options_.timeout - deadline.secondsLeft();
    std::vector<Task> tasks;
    tasks.reserve(tests.size());
    for (Test& test : tests) {
      const Culprit culprit{input.path, test.name, test.target, all.size() > 1};
      tasks.emplace_back([this, spent, culprit, test = std::move(test)] {
        return guarded(culprit, [&] {
          return answer(test, Deadline(options_.timeout).atMost(options_.timeout - spent));
        });
      });
    }
    return tasks;
  } catch (const std::exception&) {
    return ready(presenter_.explainFailure({input.path}));
  }
}

Answer Session::guarded(const Culprit& culprit, const Task& task) const {
  try {
    Answer answer = task();
    if (answer.rest)
      answer.rest = [this, culprit, rest = std::move(answer.rest)] { return guarded(culprit, rest); };
    return answer;
  } catch (const std::exception&) {
    return presenter_.explainFailure(culprit);
  }
}

bool Session::mayHaveTest(const Input& input) const {
  try {
    return input.error || !chooseTests(input, readTests(input, Deadline(options_.timeout))).empty();
  } catch (const std::exception&) {
    return true;  // The shard that has the file reports this.
  }
}

std::vector<Test> Session::readTests(const Input& input, const Deadline& deadline) const {
  const SourcePtr source = readSource(input.path);
  const LoadOptions loading = loadOptions(deadline);
  if (input.kind == Input::Kind::Litmus) return {litmus::loadLitmus(source, loading)};
  if (input.walked && !frontend::holdsTest(source, loading)) return {};
  return frontend::loadJava(source, loading);
}

std::vector<Test> Session::chooseTests(const Input& input, const std::vector<Test>& all) const {
  std::vector<Test> tests = options_.test ? testsNamed(all, *options_.test) : all;
  if (tests.empty() && options_.test && !isBatch_) {
    throw InputError(input.path,
                     fmt::format("no test is named '{}'; the file has:{}", *options_.test, namesOf(all)));
  }
  const bool comparesLog = runs_.log() != nullptr;
  const bool needsOne = (options_.html && !(comparesLog && isBatch_)) || (options_.compare && !comparesLog) ||
                        options_.patch || (options_.emit && options_.emit != Emission::Assembly);
  if (tests.size() > 1 && needsOne)
    throw InputError(input.path, "the file has several tests; choose one with --test:" + namesOf(tests));
  return tests;
}

Answer Session::answer(const Test& test, const Deadline& deadline) {
  console_.setActivity("checking " + test.name);
  if (options_.emit || options_.campaign) {
    const auto checkUnder = [&](const std::vector<std::string>& names) {
      return check(test, names, deadline);
    };
    return emit({test, options_, models_, runs_.optionsFor(test, options_.unroll), deadline, checkUnder});
  }
  if (runs_.log() != nullptr && runs_.log()->entriesOf(test).empty()) {
    Answer unlisted = skip("test", "with no entry in the log");
    unlisted.compared = {test.name, test.source->path};
    return unlisted;
  }
  report::Report report = check(test, models_.namesFor(test.target), deadline);
  const runner::NativeQueue::Ticket ticket = runs_.announce(test, report.result);
  if (!ticket) return conclude(test, report, nullptr);
  return {.rest = [this, test, ticket, kept = std::move(report)]() mutable {
    return conclude(test, kept, ticket);
  }};
}

Answer Session::conclude(const Test& test, report::Report& report,
                         const runner::NativeQueue::Ticket& ticket) {
  runs_.add(test, report, ticket);
  if (options_.fix) report.advice = findRepairs(test, report.result);
  Answer answer = presenter_.present(report);
  if (options_.html && !(report.compared && isBatch_)) presenter_.writePage(report, answer);
  return answer;
}

report::Report Session::check(const Test& test, const std::vector<std::string>& models,
                              const Deadline& deadline) {
  const bool forPeople = (options_.printsText() || options_.printsDocument()) && !(runs_.log() && isBatch_);
  const bool drawsTest = options_.html && !(runs_.log() && isBatch_);
  checker::CheckOptions checking = checkOptions(deadline);
  checking.addJavaVerdict = forPeople || drawsTest;
  if (options_.why) {
    checking.witnesses = Witnesses::Question;
  } else if (drawsTest || options_.emit == Emission::Dot) {
    checking.witnesses = Witnesses::Outcomes;
  } else if (forPeople || options_.traces) {
    checking.witnesses = Witnesses::Violations;
  }
  report::Report report{test.source->path, test.name, test.herd};
  const double before = deadline.secondsLeft();
  report.result = checker::check(test, models_.load(models), checking);
  report.seconds = before - deadline.secondsLeft();
  report.racesViolate = options_.failOnRace;
  report.explainsQuestion = options_.why.has_value();
  return report;
}

Advice Session::findRepairs(const Test& test, const TestResult& result) {
  if (test.kind == Test::Kind::Litmus)
    return {{}, {"Repairs are made to Java source, and this is a litmus test."}};
  console_.setActivity("repairing " + test.name);
  const Deadline deadline(options_.timeout);
  const auto modelNamed = [this](const std::string& name) { return models_.load({name}).front(); };
  return repair::findRepairs(
      result,
      examineWithSolver(test, loadOptions(deadline), checkOptions(deadline), result.unroll, modelNamed),
      deadline);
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

}  // namespace jmm::cli
