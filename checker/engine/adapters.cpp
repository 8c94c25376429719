#include "checker/engine/adapters.hpp"

#include <algorithm>

#include "checker/engine/choice.hpp"
#include "checker/explorer/explorer.hpp"
#include "core/result/verdict.hpp"

namespace jmm::engine {
namespace {

/// A program that prints for ever and cannot end does so by design. The solver would call that a hang.
bool onlyHangs(const ModelResult& model) {
  return std::ranges::count(model.outcomes, End::Hang, &Outcome::end) > 0 &&
         std::ranges::count(model.outcomes, End::Normal, &Outcome::end) == 0;
}

/// The verdict of a short try under jmm, for a `result` under other models.
Verdict tryJava(const subject::CompiledTest& test, const Settings& settings, const Request& request,
                const TestResult& result) {
  constexpr double kShortTry = 2;
  const auto refutesJava = [](const ModelResult& model) {
    const ModelFacts* facts = findModel(model.model);
    return model.verdict == Verdict::Violated && facts != nullptr && facts->withinJava;
  };
  if (std::ranges::any_of(result.models, refutesJava)) return Verdict::Violated;
  if (std::ranges::none_of(result.models, &ModelResult::complete)) return Verdict::Incomplete;
  try {
    const Request java{{std::string(kJavaModel)}, request.modelNamed, request.deadline};
    return explore(test, settings, java, kShortTry).result.models.front().verdict;
  } catch (const InputError&) {
    return Verdict::Incomplete;
  }
}

}  // namespace

TestResult solve(const Test& test, const Settings& settings, const Request& request, const Inspect& inspect) {
  std::vector<checker::ModelPtr> models;
  std::ranges::transform(request.models, std::back_inserter(models), request.modelNamed);
  std::optional<Span> printing;
  Test watched = test;
  watched.lower = [&](const Bounds& bounds) {
    Program program = test.lower(bounds);
    if (inspect) inspect(program, bounds);
    if (!printing) printing = findPrintingLoop(program);
    return program;
  };
  TestResult result = checker::check(watched, models,
                                     {.bounds = {settings.unroll, settings.shrink, request.deadline},
                                      .failOnRace = settings.failOnRace,
                                      .addJavaVerdict = request.addJavaVerdict,
                                      .witnesses = request.witnesses});
  if (printing && std::ranges::any_of(result.models, onlyHangs))
    throw NotSupported(*printing, "a program that prints for ever");
  return result;
}

Checked explore(const subject::CompiledTest& test, const Settings& settings, const Request& request,
                std::optional<double> budget) {
  if (test.subject.skipped) return {.skipped = "disabled"};
  explorer::Options options;
  options.models = request.models;
  options.allows = [&](const Program& path, const std::string& model) {
    return checker::allowsQuestion(path, *request.modelNamed(model), request.deadline);
  };
  options.classes = settings.classes;
  options.calls = settings.calls;
  options.jobs = settings.jobs;
  options.machine = settings.machine;
  options.deadline = request.deadline;
  options.everything = settings.everything;
  options.budget = budget;
  options.firstTry = settings.timeout / 5;
  options.witnesses = request.witnesses;
  options.progress = request.progress;
  explorer::Result found = explorer::explore(test, options);

  Checked checked{std::move(found.test), std::nullopt, std::move(found.program)};
  TestResult& result = checked.result;
  for (ModelResult& model : result.models) {
    // A user's model need not even allow every interleaving.
    if (findModel(model.model) == nullptr) {
      model = {.model = model.model,
               .gaps = {"only the solver knows a .cat model, and this program needs the explorer"},
               .engine = Engine::Explorer};
    }
    decide(model, result, settings.failOnRace);
  }
  // One that fails, or is cut off, may only not have come as far as its threads.
  const auto holds = [](const ModelResult& model) { return model.verdict == Verdict::Holds; };
  if (test.subject.kind == subject::Kind::Junit && !found.startsThreads &&
      std::ranges::any_of(result.models, holds))
    checked.skipped = "with no thread of its own";
  if (checked.skipped || std::ranges::count(request.models, kJavaModel) > 0) return checked;
  if (request.addJavaVerdict) {
    result.javaVerdict = tryJava(test, settings, request, result);
  } else if (!settings.failOnRace) {
    result.races.reset();
  }
  return checked;
}

}  // namespace jmm::engine
