#include "checker/explorer/explorer.hpp"

#include <fmt/format.h>

#include "checker/explorer/classes/classes.hpp"
#include "checker/explorer/judge.hpp"
#include "checker/explorer/models.hpp"
#include "checker/explorer/plan.hpp"
#include "checker/explorer/remarks.hpp"

namespace jmm::explorer {
namespace {

void search(vm::Machine& machine, Places& places, const subject::Subject& subject, const Options& options,
            Result& result) {
  vm::Runtime& vm = machine.runtime();
  launch(machine, subject);
  Walk walk(machine, options.reduces, options.deadline);
  const Judge judge(vm, subject, places);
  ModelResults found = searchModels(
      walk, places, [&](const std::optional<Stuck>& stuck) { return judge.outcomeOf(stuck); }, options);
  TestResult& test = result.test;
  test.models = std::move(found.models);
  test.races = describePairs(walk.races().races(), places);
  test.racesComplete = found.isSequentialComplete;
  test.lostUpdates = describePairs(walk.races().lostUpdates(), places);
  test.assumptions = listAssumptions(vm, walk.races().trustsRace());
  for (const subject::Call& call : subject.main) {
    if (call.timeout)
      test.assumptions.push_back(
          fmt::format("JUnit's time-out of {:g} s for {} does not pass.", *call.timeout, call.method.name));
  }
  if (found.neverEnds && found.isSequentialComplete)
    test.notes.emplace_back("The program never ends: it works for ever.");
  if (std::ranges::all_of(test.models, &ModelResult::complete)) {
    test.unreachedAssertions = findUnreachedAssertions(vm, places, subject);
  }
  result.startsThreads = walk.mostThreads() > 1;
}

Result exploreProgram(const subject::CompiledTest& compiled, const Options& options) {
  const subject::Subject& subject = compiled.subject;
  vm::Machine machine(compiled.classes, options.machine);
  Places places(*compiled.sources, machine.runtime().classes.load(subject.owner));
  Result result;
  TestResult& test = result.test;
  try {
    locatingErrors(machine.runtime(), places, [&] { search(machine, places, subject, options, result); });
  } catch (const LimitReached& limit) {
    for (const std::string& name : options.models) {
      test.models.push_back({.model = name, .gaps = {limit.what()}, .engine = Engine::Explorer, .states = 0});
    }
    test.races.emplace();
    test.racesComplete = false;
  }
  if (subject.question) test.question = subject.question->text;
  test.grades = subject.grades;
  test.sources = places.files();
  return result;
}

}  // namespace

Result explore(const subject::CompiledTest& test, const Options& options) {
  const std::string& home = test.classes.jdk().home();
  try {
    return (test.subject.kind == subject::Kind::Class ? exploreClass : exploreProgram)(test, options);
  } catch (const vm::Unsupported& error) {
    throw InputError(home, "this JDK does not start in jmmcheck's virtual machine: it needs " + error.what);
  } catch (const vm::JavaError& error) {
    throw InputError(test.subject.name, "the class " + error.message +
                                            ", or one that it extends, is missing; add it with --class-path");
  }
}

}  // namespace jmm::explorer
