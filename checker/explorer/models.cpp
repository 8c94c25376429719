#include "checker/explorer/models.hpp"

#include <fmt/format.h>

#include "checker/explorer/exploration.hpp"
#include "checker/explorer/remarks.hpp"
#include "checker/explorer/tracer.hpp"
#include "checker/explorer/weak/confirmation.hpp"

namespace jmm::explorer {
namespace {

/// In seconds' worth of steps.
constexpr double kSecondLook = 0.5;

class ModelSearch {
 public:
  ModelSearch(Walk& walk, Places& places, const Findings::Judge& judge, const Options& options)
      : walk_(walk), places_(places), judge_(judge), options_(options) {}

  ModelResults run() {
    searchInterleavings();
    ModelResults results{{}, neverEnds_, sequential_.complete()};
    std::map<std::string, ModelResult> weak;
    const bool hasRaces = !walk_.races().weakCells().empty();
    if (hasRaces && sequential_.complete()) weak = searchWeakModels();
    for (const std::string& name : options_.models) {
      const ModelFacts* facts = findModel(name);
      ModelResult& model =
          results.models.emplace_back(weak.contains(name) ? std::move(weak[name]) : sequential_);
      model.model = name;
      if (facts == nullptr || !facts->withinJava) {
        model.gaps.emplace_back("the explorer searched only the interleavings; this model needs the solver");
      }
    }
    // Each execution is shown once, under the strongest model that was asked for.
    ModelResult& strongest = *std::ranges::min_element(
        results.models, {}, [](const ModelResult& one) { return weaknessOf(one.model); });
    for (ModelResult& model : results.models) {
      if (&model != &strongest && options_.witnesses != Witnesses::Question) continue;
      model.witnesses.insert(model.witnesses.begin(), witnesses_.begin(), witnesses_.end());
      for (Witness& witness : model.witnesses) witness.model = model.model;
    }
    return results;
  }

 private:
  bool wantsWitness(const Outcome& outcome) {
    constexpr std::size_t kMost = 32;
    switch (options_.witnesses) {
      case Witnesses::None: return false;
      case Witnesses::Question: return outcome.satisfiesQuestion && wanted_++ == 0;
      case Witnesses::Violations: return outcome.violates && wanted_++ < kMost;
      case Witnesses::Outcomes: break;
    }
    return wanted_++ < (outcome.violates ? 2 : 1) * kMost;
  }

  Witness explain(const Schedule& schedule, const Outcome& outcome) {
    Witness witness = traceOf(walk_, places_, schedule, options_.everything);
    witness.outcome = outcome;
    return witness;
  }

  /// Adds to the model's gaps and states.
  void explore(Findings& findings, ModelResult& model, const std::function<bool()>& isViolated,
               std::optional<double> seconds) {
    Effort effort{options_.everything, isViolated};
    if (seconds) effort.limit = static_cast<std::uint64_t>(*seconds * Walk::kWorkInSecond);
    effort.progress = options_.progress;
    effort.jobs = options_.jobs;
    Exploration exploration(walk_, findings, effort);
    try {
      locatingErrors(walk_.runtime(), places_, [&] {
        if (const auto gap = exploration.run()) model.gaps.push_back(*gap);
      });
    } catch (const InputError& error) {
      // What was found before is real, and what only the envelope reaches may not be.
      if (!isViolated() && !walk_.isWeak()) throw;
      model.gaps.push_back(error.parts().message);
    }
    *model.states += exploration.states();
    walk_.allowingTime([&] { findings.settle(); });
    std::ranges::move(describeGuesses(places_, walk_.runtime().guesses), std::back_inserter(model.gaps));
  }

  void searchInterleavings() {
    sequential_.engine = Engine::Explorer;
    sequential_.states = 0;
    Findings findings(walk_, {judge_, [&](const Outcome& outcome) { return wantsWitness(outcome); },
                              [&](const Schedule& schedule, const Outcome& outcome) {
                                return explain(schedule, outcome);
                              }});
    explore(
        findings, sequential_, [&] { return findings.hasViolation(); }, options_.budget);
    sequential_.outcomes = findings.outcomes();
    witnesses_ = findings.witnesses();
    neverEnds_ = findings.neverEnds();
  }

  enum class Finding : std::uint8_t { Nothing, More, TooMuch };

  /// `known` holds what the model is known to allow. Returns what the envelope adds to the interleavings.
  Finding searchEnvelope(const ModelFacts& facts, ModelResult& known, std::optional<double> budget) {
    const std::size_t gaps = known.gaps.size();
    walk_.setGuarantee(facts.guarantee);
    Confirmation confirmation(
        walk_, options_.allows, std::string(facts.name), known,
        [&](const Schedule& schedule, const Outcome& outcome) -> std::optional<Witness> {
          if (!wantsWitness(outcome)) return std::nullopt;
          return explain(schedule, outcome);
        });
    Findings findings(walk_, {judge_, [](const Outcome&) { return false; }, nullptr,
                              [&](const Outcome& outcome, const Findings::Scheduler& schedule) {
                                return confirmation.consider(outcome, schedule);
                              },
                              [&] { confirmation.settle(); }});
    explore(
        findings, known, [&] { return confirmation.hasViolation(); }, budget);
    const bool isCut = known.gaps.size() > gaps && !confirmation.hasViolation();
    const std::vector<Outcome> all = findings.outcomes();
    if (known.gaps.size() == gaps && confirmation.hasDoubt()) {
      // The model may allow another path to the same state.
      ModelResult unused = sequential_;
      walk_.separateStalePaths();
      explore(
          findings, unused, [] { return false; }, kSecondLook);
    }
    if (walk_.hasMissedReference()) {
      known.gaps.emplace_back("a racing read may see an object before it is made, which was not searched");
    }
    if (known.gaps.size() == gaps && options_.onEnvelope) options_.onEnvelope(facts.name, all);
    const bool addsNothing = known.gaps.size() == gaps && all.size() <= sequential_.outcomes.size() &&
                             std::ranges::all_of(all, [&](const Outcome& one) {
                               return std::ranges::count(sequential_.outcomes, one.text, &Outcome::text) > 0;
                             });
    confirmation.finish(all);
    walk_.setGuarantee(std::nullopt);
    // The interleavings needed none, and a narrower envelope may not either.
    walk_.runtime().guesses = {};
    return addsNothing ? Finding::Nothing : isCut ? Finding::TooMuch : Finding::More;
  }

  std::map<std::string, ModelResult> searchWeakModels() {
    std::vector<const ModelFacts*> asked;
    for (const ModelFacts& facts : kModels) {
      if (facts.withinJava && facts.name != kSequentialModel &&
          std::ranges::count(options_.models, facts.name) > 0)
        asked.push_back(&facts);
    }
    std::map<std::string, ModelResult> results;
    // The widest envelope goes first, since it answers for all if it adds nothing. That is the common case.
    // If it turns out to be large, the narrower ones get their turn before it takes the rest of the time.
    std::vector<const ModelFacts*> postponed;
    for (auto facts = asked.rbegin(); facts != asked.rend(); ++facts) {
      ModelResult& model = results[std::string((*facts)->name)] = sequential_;
      const double share = options_.firstTry;
      const bool mayWait = *facts != asked.front() && share < options_.budget.value_or(share + 1);
      const Finding finding = searchEnvelope(**facts, model, mayWait ? share : options_.budget);
      if (finding == Finding::TooMuch && mayWait) postponed.insert(postponed.begin(), *facts);
      if (finding != Finding::Nothing) continue;
      for (++facts; facts != asked.rend(); ++facts) results[std::string((*facts)->name)] = model;
      break;
    }
    for (const ModelFacts* facts : postponed) {
      ModelResult& model = results[std::string(facts->name)];
      model.gaps.clear();
      searchEnvelope(*facts, model, options_.budget);
    }
    if (const auto java = results.find(std::string(kJavaModel)); java != results.end()) {
      for (const ModelFacts* facts : asked) inherit(results[std::string(facts->name)], java->second);
    }
    return results;
  }

  /// Java allows all that a machine does. The machine's witness is the more telling.
  static void inherit(const ModelResult& machine, ModelResult& java) {
    if (&machine == &java) return;
    java.outcomes.insert(java.outcomes.end(), machine.outcomes.begin(), machine.outcomes.end());
    sortAndMerge(java.outcomes);
    std::erase_if(java.witnesses, [&](const Witness& own) {
      return std::ranges::any_of(
          machine.witnesses, [&](const Witness& other) { return other.outcome.text == own.outcome.text; });
    });
  }

  Walk& walk_;
  Places& places_;
  const Findings::Judge& judge_;
  const Options& options_;
  ModelResult sequential_;  ///< Without its witnesses.
  std::vector<Witness> witnesses_;
  std::size_t wanted_ = 0;
  bool neverEnds_ = false;
};

}  // namespace

ModelResults searchModels(Walk& walk, Places& places, const Findings::Judge& judge, const Options& options) {
  return ModelSearch(walk, places, judge, options).run();
}

}  // namespace jmm::explorer
