#include "cli/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/examiner.hpp"
#include "report/layout.hpp"

namespace jmm::cli {
namespace {

using engine::Case;

std::vector<Task> ready(Answer answer) {
  return {[answer = std::move(answer)] { return answer; }};
}

/// The test called `name`, or else those whose last part it is.
std::vector<Case> testsNamed(const std::vector<Case>& tests, const std::string& name) {
  std::vector<Case> found;
  std::ranges::copy_if(tests, std::back_inserter(found), [&](const Case& test) { return test.name == name; });
  if (!found.empty()) return found;
  std::ranges::copy_if(tests, std::back_inserter(found),
                       [&](const Case& test) { return !test.isLitmus && test.name.ends_with('.' + name); });
  return found;
}

std::string namesOf(const std::vector<Case>& tests) {
  std::string names;
  for (const Case& test : tests) names += "\n  " + test.name;
  return names;
}

engine::Settings settingsOf(const Options& options, const Runs& runs, bool isBatch) {
  constexpr double kGigabyte = 1 << 30;
  return {.engine = options.needsSolver() && !runs.readsBareOutput() ? Engine::Solver : options.engine,
          .javaHome = options.javaHome,
          .classPath = options.classPath,
          .sourcePath = options.sourcePath,
          .question = options.why,
          .timeout = options.timeout,
          .timeoutGiven = options.timeoutGiven,
          .failOnRace = options.failOnRace,
          .unroll = options.unroll,
          .shrink = options.shrink,
          .machine = {options.processors, options.properties, options.stall,
                      static_cast<std::size_t>(options.memory * kGigabyte)},
          .classes = {options.methods, options.oneThread},
          .calls = options.calls,
          .jobs = isBatch ? 1 : options.jobs,
          .everything = options.everything};
}

engine::SourceName sourceNameOf(const Input& input) {
  return {input.path, input.walked ? subject::Search::Folder : subject::Search::Named};
}

std::vector<engine::SourceName> sourcesAmong(const std::vector<Input>& inputs) {
  std::vector<engine::SourceName> sources;
  for (const Input& input : inputs) {
    if (input.kind == Input::Kind::Source && !input.error) sources.push_back(sourceNameOf(input));
  }
  return sources;
}

}  // namespace

Session::Session(const Options& options, Console& console, const Runs& runs, const Inputs& inputs)
    : options_(options),
      console_(console),
      runs_(runs),
      isBatch_(inputs.isBatch),
      settings_(settingsOf(options, runs, inputs.isBatch)),
      loader_(settings_, sourcesAmong(inputs.chosen)),
      models_(options),
      presenter_(options, console.wantsColour()) {}

std::vector<Task> Session::load(const Input& input) {
  if (input.error) return ready(presenter_.refuse({input.path}, *input.error));
  try {
    console_.setActivity("reading " + input.path);
    const Deadline deadline(options_.timeout);
    const std::vector<Case> all = readTests(input, deadline);
    if (all.empty()) return ready(skip("file", "with no test"));
    std::vector<Case> tests = chooseTests(input, all);
    if (tests.empty()) return ready(skip("file", "with no test of that name"));
    // Parsing counts against each test's time, but javac and waiting for a worker do not.
    const double spent = tests[0].parsed ? options_.timeout - deadline.secondsLeft() : 0;
    std::vector<Task> tasks;
    tasks.reserve(tests.size());
    for (Case& test : tests) {
      const Culprit culprit{input.path, test.name, test.target, all.size() > 1, test.isLitmus};
      tasks.emplace_back([this, spent, culprit, test = std::move(test)] {
        return guarded(culprit, [&] {
          return answer(test, Deadline(options_.timeout).atMost(options_.timeout - spent));
        });
      });
    }
    return tasks;
  } catch (const std::exception&) {
    return ready(
        presenter_.explainFailure({.file = input.path, .isLitmus = input.kind == Input::Kind::Litmus}));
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

bool Session::mayHaveTest(const Input& input) {
  try {
    return input.error || !chooseTests(input, readTests(input, Deadline(options_.timeout))).empty();
  } catch (const std::exception&) {
    return true;  // The shard that has the file reports this.
  }
}

std::vector<Case> Session::readTests(const Input& input, const Deadline& deadline) {
  switch (input.kind) {
    case Input::Kind::Source: return loader_.source(sourceNameOf(input), deadline);
    case Input::Kind::Litmus: return {loader_.litmus(input.path, deadline)};
    case Input::Kind::ClassName: return loader_.className(input.path);
    case Input::Kind::ClassFile:
    case Input::Kind::Classes: break;
  }
  return loader_.classes(input.path);
}

std::vector<Case> Session::chooseTests(const Input& input, const std::vector<Case>& all) const {
  std::vector<Case> tests = options_.test ? testsNamed(all, *options_.test) : all;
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

Answer Session::answer(const Case& test, const Deadline& deadline) {
  console_.setActivity("checking " + test.name);
  if (options_.emit || options_.campaign) {
    const auto checkUnder = [&](const std::vector<std::string>& names) {
      return check(test, names, deadline);
    };
    return emit(
        {test, options_, models_, runs_.optionsFor(test.name, options_.unroll), deadline, checkUnder});
  }
  if (runs_.log() != nullptr && runs_.log()->entriesOf(test.forSolver()).empty()) {
    Answer unlisted = skip("test", "with no entry in the log");
    unlisted.compared = {test.name, test.file};
    return unlisted;
  }
  Finding found = check(test, models_.namesFor(test.target), deadline);
  if (found.skipped) return skip("test", *found.skipped);
  report::Report& report = found.report;
  const runner::NativeQueue::Ticket ticket = runs_.announce(test, report.result);
  if (!ticket) return conclude(test, report, nullptr);
  return {.rest = [this, test, ticket, kept = std::move(report)]() mutable {
    return conclude(test, kept, ticket);
  }};
}

Answer Session::conclude(const Case& test, report::Report& report,
                         const runner::NativeQueue::Ticket& ticket) {
  runs_.add(test, report, ticket);
  if (options_.fix) report.advice = findRepairs(test, report.result);
  Answer answer = presenter_.present(report);
  if (options_.html && !(report.compared && isBatch_)) presenter_.writePage(report, answer);
  return answer;
}

Finding Session::check(const Case& test, const std::vector<std::string>& models, const Deadline& deadline) {
  const bool forPeople = (options_.printsText() || options_.printsDocument()) && !(runs_.log() && isBatch_);
  const bool drawsTest = options_.html && !(runs_.log() && isBatch_);
  engine::Request checking = requestFor(models, deadline);
  checking.addJavaVerdict = forPeople || drawsTest;
  if (options_.why) {
    checking.witnesses = Witnesses::Question;
  } else if (drawsTest || options_.emit == Emission::Dot) {
    checking.witnesses = Witnesses::Outcomes;
  } else if (forPeople || options_.traces) {
    checking.witnesses = Witnesses::Violations;
  }
  checking.progress = [&](std::uint64_t states) {
    console_.setActivity(fmt::format("checking {}: {}", test.name, report::counted(states, "state")));
  };
  const double before = deadline.secondsLeft();
  engine::Checked checked = engine::check(test, settings_, checking);
  report::Report report{test.file, test.name, test.parsed ? test.parsed->herd : std::nullopt,
                        std::move(checked.result)};
  report.seconds = before - deadline.secondsLeft();
  report.racesViolate = options_.failOnRace;
  report.explainsQuestion = options_.why.has_value();
  // A test that was asked for by name gets its verdict, even if it starts no thread.
  if (options_.test && !report.result.models.empty()) checked.skipped.reset();
  return {std::move(report), std::move(checked.skipped), std::move(checked.program)};
}

Advice Session::findRepairs(const Case& test, const TestResult& result) {
  if (!test.reload) {
    return {{},
            {fmt::format("Repairs are made to Java source, and this is {}.",
                         test.isLitmus ? "a litmus test" : "a compiled class")}};
  }
  console_.setActivity("repairing " + test.name);
  return cli::findRepairs(test, result, settings_,
                          requestFor(models_.namesFor(test.target), Deadline(options_.timeout)));
}

engine::Request Session::requestFor(const std::vector<std::string>& models, const Deadline& deadline) {
  return {models, [this](const std::string& name) { return models_.load(name); }, deadline};
}

}  // namespace jmm::cli
