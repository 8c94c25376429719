#include "checker/explorer/explorer.hpp"

#include "checker/explorer/exploration.hpp"
#include "checker/explorer/judge.hpp"
#include "checker/explorer/plan.hpp"
#include "checker/explorer/remarks.hpp"
#include "checker/explorer/tracer.hpp"

namespace jmm::explorer {
namespace {

constexpr std::size_t kMostWitnesses = 32;

class Explorer {
 public:
  Explorer(const subject::CompiledTest& test, const Options& options)
      : subject_(test.subject),
        options_(options),
        machine_(test.classes, options.machine),
        places_(*test.sources, machine_.runtime().classes.load(subject_.owner)),
        judge_(machine_.runtime(), subject_, places_) {}

  Result run() {
    ModelResult& model = result_.test.models.emplace_back(ModelResult{std::string(kSequentialModel)});
    model.engine = Engine::Explorer;
    model.states = 0;
    result_.test.races.emplace();
    try {
      locatingErrors(machine_.runtime(), places_, [&] { search(model); });
    } catch (const LimitReached& limit) {
      model.gaps.emplace_back(limit.what());
    }
    TestResult& test = result_.test;
    if (const auto steered = machine_.runtime().steered)
      model.gaps.push_back(describeSteering(places_, *steered));
    test.racesComplete = model.complete();
    if (subject_.question) test.question = subject_.question->text;
    test.grades = subject_.grades;
    if (model.complete())
      test.unreachedAssertions = findUnreachedAssertions(machine_.runtime(), places_, subject_);
    const ModelResult sequential = std::move(test.models[0]);
    test.models.clear();
    for (const std::string& name : options_.models) {
      ModelResult& copy = test.models.emplace_back(sequential);
      copy.model = name;
      if (test.models.size() > 1) copy.witnesses.clear();
      const ModelFacts* facts = findModel(name);
      if (name != kSequentialModel && (!isRaceFree_ || facts == nullptr || !facts->withinJava)) {
        copy.gaps.emplace_back("the program has races, and only its interleavings were searched");
      }
    }
    test.sources = places_.files();
    return std::move(result_);
  }

 private:
  bool wantsWitness(const Outcome& outcome) {
    switch (options_.witnesses) {
      case Witnesses::None: return false;
      case Witnesses::Question: return outcome.satisfiesQuestion && witnesses_++ == 0;
      case Witnesses::Violations: return outcome.violates && witnesses_++ < kMostWitnesses;
      case Witnesses::Outcomes: break;
    }
    return witnesses_++ < (outcome.violates ? 2 : 1) * kMostWitnesses;
  }

  Witness explain(Walk& walk, const Schedule& schedule, const Outcome& outcome) {
    Witness witness = traceOf(walk, places_, schedule, options_.everything);
    witness.model = kSequentialModel;
    witness.outcome = outcome;
    return witness;
  }

  void search(ModelResult& model) {
    launch(machine_, subject_);
    Walk walk(machine_, options_.reduces, options_.deadline);
    Findings findings(walk, {[&](const std::optional<Stuck>& stuck) { return judge_.outcomeOf(stuck); },
                             [&](const Outcome& outcome) { return wantsWitness(outcome); },
                             [&](const Schedule& schedule, const Outcome& outcome) {
                               return explain(walk, schedule, outcome);
                             }});
    Effort effort{options_.everything};
    if (options_.budget) effort.limit = static_cast<std::uint64_t>(*options_.budget * Walk::kWorkInSecond);
    effort.progress = options_.progress;
    Exploration exploration(walk, findings, effort);
    try {
      locatingErrors(machine_.runtime(), places_, [&] {
        if (const auto gap = exploration.run()) model.gaps.push_back(*gap);
      });
    } catch (const InputError& error) {
      // What was found before is real.
      if (!findings.hasViolation()) throw;
      model.gaps.push_back(error.parts().message);
    }
    walk.allowTime(1);
    findings.explainAll();
    model.states = exploration.states();
    model.outcomes = findings.outcomes();
    model.witnesses = findings.witnesses();
    TestResult& test = result_.test;
    test.races = describePairs(walk.races().races(), places_);
    test.lostUpdates = describePairs(walk.races().lostUpdates(), places_);
    test.assumptions = listAssumptions(machine_.runtime(), walk.races().trustsRace());
    if (findings.neverEnds() && model.complete())
      test.notes.emplace_back("The program never ends: it works for ever.");
    isRaceFree_ = walk.races().weakVariables().empty();
    result_.startsThreads = walk.mostThreads() > 1;
  }

  const subject::Subject& subject_;
  const Options& options_;
  vm::Machine machine_;
  Places places_;
  Judge judge_;
  Result result_;
  std::size_t witnesses_ = 0;
  bool isRaceFree_ = false;
};

}  // namespace

Result explore(const subject::CompiledTest& test, const Options& options) {
  const std::string& home = test.classes.jdk().home();
  try {
    return Explorer(test, options).run();
  } catch (const vm::Unsupported& error) {
    throw InputError(home, "this JDK does not start in jmmcheck's virtual machine: it needs " + error.what);
  } catch (const vm::JavaError& error) {
    throw InputError(test.subject.name, "the class " + error.message +
                                            ", or one that it extends, is missing; add it with --class-path");
  }
}

}  // namespace jmm::explorer
