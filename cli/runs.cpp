#include "cli/runs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/result/verdict.hpp"
#include "runner/log_entry.hpp"

namespace jmm::cli {
namespace {

/// The machine's own model if it is among those asked for, and otherwise the first, as an experiment.
const ModelResult& judgeOf(const TestResult& result, Target machine) {
  const auto own = std::ranges::find(result.models, factsOf(machine).model, &ModelResult::model);
  return own != result.models.end() ? *own : result.models.front();
}

const Run& addRun(Run run, Target machine, report::Report& report) {
  TestResult& result = report.result;
  run.machine = machine;
  const bool wentWrong = sawViolation(run);
  report.runs.push_back(runner::judge(std::move(run), judgeOf(result, machine), result.models));
  report.runWentWrong |= wentWrong;
  for (ModelResult& model : result.models) {
    if (!wentWrong || model.model != kJavaModel || model.verdict != Verdict::Incomplete) continue;
    model.seenViolated = true;
    decide(model, result, report.racesViolate);
  }
  return report.runs.back();
}

}  // namespace

Runs::Runs(const Options& options, Console& console, bool isBatch) : options_(options), console_(console) {
  if (!options.compare) return;
  runner::Log read(*options.compare);
  if (isBatch || !read.isOneHarnessOutput()) {
    log_ = std::move(read);
  } else {
    readsBareOutput_ = runner::isInFirstFormat(readSource(*options.compare));
  }
}

runner::RunOptions Runs::optionsFor(const std::string& test, int unroll) const {
  runner::RunOptions running;
  running.bounds = {unroll, options_.shrink, Deadline(options_.timeout)};
  running.seconds = options_.seconds;
  running.sourcePath = options_.sourcePath;
  running.classPath = options_.classPath;
  running.javaHome = options_.javaHome;
  running.properties = options_.properties;
  running.question = options_.why;
  running.progress = [this, test](const std::string& stage) { console_.setActivity(stage + " " + test); };
  return running;
}

bool Runs::compilesTogether() const { return std::ranges::count(options_.runs, Backend::Native) > 0; }

runner::NativeQueue::Ticket Runs::announce(const engine::Case& test, const TestResult& result) const {
  if (!compilesTogether()) return nullptr;
  try {
    return queue_.add(runner::harnessForHost(test.forSolver(), optionsFor(test.name, result.unroll).bounds));
  } catch (const LimitReached&) {
    return nullptr;  // `add` meets the limit again, and reports it.
  }
}

void Runs::add(const engine::Case& test, report::Report& report,
               const runner::NativeQueue::Ticket& ticket) const {
  try {
    for (const Backend backend : options_.runs) {
      const runner::RunOptions running = optionsFor(test.name, report.result.unroll);
      if (backend == Backend::Jvm) {
        addRun(test.parsed ? runner::runJvm(*test.parsed, running) : runner::runJvm(test.compiled(), running),
               Target::Java, report);
      } else {
        Run run = ticket ? queue_.run(ticket, test.forSolver(), running)
                         : runner::runNative(test.forSolver(), running);
        addRun(std::move(run), runner::hostTarget().value(), report);
      }
    }
    if (log_) {
      compareWithLog(test.forSolver(), report);
    } else if (options_.compare) {
      const SourcePtr output = readSource(*options_.compare);
      addRun(readOutput(test, output), runner::targetOfOutput(output), report);
    }
  } catch (const LimitReached& limit) {
    report.runGap = fmt::format("the test was not run: {}", limit.what());
  }
}

Run Runs::readOutput(const engine::Case& test, const SourcePtr& output) const {
  if (readsBareOutput_ && !test.parsed) return runner::readBareOutput(test.name, output);
  try {
    return runner::readNativeOutput(test.forSolver(), output, optionsFor(test.name, options_.unroll));
  } catch (const NotSupported&) {
    if (!readsBareOutput_) throw;
    return runner::readBareOutput(test.name, output);
  }
}

void Runs::compareWithLog(const Test& test, report::Report& report) const {
  const Target fallback = options_.target.value_or(runner::hostTarget().value_or(Target::Java));
  report::ComparedTest compared{report.test, report.file};
  for (const std::size_t place : log_->entriesOf(test)) {
    report::Match& match = compared.matches.emplace_back(report::Match{place});
    try {
      runner::Reading reading = runner::readEntry(*log_, place, test, report.result, fallback,
                                                  optionsFor(test.name, options_.unroll));
      match.doubt = std::move(reading.doubt);
      const Target machine = reading.run.machine;
      report::describeMatch(addRun(std::move(reading.run), machine, report), report.result, match);
    } catch (const InputError& misfit) {
      match.misfit = misfit.parts().message;
    }
  }
  report.compared = std::move(compared);
}

}  // namespace jmm::cli
