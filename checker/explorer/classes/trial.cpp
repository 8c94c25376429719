#include "checker/explorer/classes/trial.hpp"

#include <algorithm>

#include "checker/explorer/classes/agenda.hpp"
#include "checker/explorer/classes/chance.hpp"
#include "checker/explorer/classes/telling.hpp"
#include "checker/explorer/exploration.hpp"
#include "checker/explorer/judge.hpp"
#include "checker/explorer/models.hpp"
#include "checker/explorer/remarks.hpp"
#include "checker/explorer/tracer.hpp"
#include "core/result/label.hpp"

namespace jmm::explorer::classes {
namespace {

bool hasFailure(const vm::Runtime& vm) {
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    if (vm.transcripts.hasFailure(vm.transcriptOf(vm.threads[i]))) return true;
  }
  return false;
}

}  // namespace

Trial::Trial(const Task& task)
    : task_(task), reference_(task), orders_(reference_), performance_(task, orders_) {}

template <class Attempt>
auto Trial::persistently(Attempt attempt) {
  for (;;) {
    try {
      return attempt();
    } catch (const Reference::Forgot&) {
      orders_.forget();
      performance_.forget();
    }
  }
}

std::vector<std::vector<Calls>> Trial::setUps() {
  return persistently([&] { return findSetUps(reference_, task_.plan.calls.size()); });
}

bool Trial::showsEverything() {
  return task_.options.everything ||
         stage().runtime().classes.load(task_.outline.name).origin == vm::Origin::Jdk;
}

std::optional<Outcome> Trial::judge(const std::optional<Stuck>& stuck) {
  const vm::Runtime& vm = stage().runtime();
  const bool hasFailed = hasFailure(vm);
  if (!hasFailed && performance_.isExplained()) return std::nullopt;
  hasTimePassed_ |= vm.waits.latestClock() != 0;
  const History history = performance_.history();
  const std::vector<Made> calls = history.all();
  const auto blocked =
      std::ranges::find(calls, false, [](const Made& made) { return made.answer.has_value(); });
  Outcome outcome;
  outcome.columns = std::make_shared<const std::vector<std::string>>();
  if (hasFailed) {
    // A thread of the subject's own has failed.
    readTranscripts(vm, stage().places(), std::nullopt, outcome);
    outcome.output.clear();
  } else if (blocked != calls.end()) {
    const vm::Thread& thread = stage().threadOf(blocked->actor);
    const bool spins = stuck && stuck->end == End::Hang && stuck->thread == thread.index;
    endAbnormally(outcome, {spins ? End::Hang : End::Deadlock, "", kActorNames.at(blocked->actor),
                            stage().places().spanOf(vm.siteOf(thread)), stage().places().home()});
  } else {
    outcome.violates = true;
    outcome.remark = "no one-at-a-time order gives this";
    outcome.place =
        task_.plan.calls[(history.concurrent.empty() ? calls : history.concurrent)[0].call].call.span;
  }
  outcome.text = describeHistory(task_, history) + (outcome.text.empty() ? "" : "  |  " + outcome.text);
  wrong_.try_emplace(outcome.text, history);
  return outcome;
}

// Findings would drop a loop that works for ever where nothing ends, so the outcomes are taken from its
// rules.
Findings Trial::makeFindings(ModelResult& found) {
  const auto isShortest = [this, &found](const Outcome& outcome) {
    const auto lengthOf = [&](const Outcome& one) { return wrong_.at(one.text).after.size(); };
    if (!found.outcomes.empty() && lengthOf(found.outcomes.back()) <= lengthOf(outcome)) return false;
    found.outcomes.push_back(outcome);
    return task_.options.witnesses != Witnesses::None;
  };
  const auto explain = [this, &found](const Schedule& schedule, const Outcome& outcome) {
    Witness witness = traceOf(stage().walk(), stage().places(), schedule, showsEverything());
    witness.outcome = outcome;
    return found.witnesses.emplace_back(std::move(witness));
  };
  return {stage().walk(),
          {[this](const std::optional<Stuck>& stuck) { return judge(stuck); }, isShortest, explain}};
}

// While the clock stands still, all orders read the same time.
void Trial::ruleOutChance() {
  const auto shift = hasTimePassed_ ? Reference::Shift::SeedsAndClocks : Reference::Shift::Seeds;
  if (!shifted_ || shifted_->shift() != shift) shifted_ = std::make_unique<Reference>(task_, shift);
  std::set<CallId> calls;
  for (const auto& entry : wrong_)
    calls.merge(persistently([&] { return findCallsOfChance(reference_, *shifted_, entry.second); }));
  if (std::ranges::includes(stage().ignored(), calls)) return;
  for (const CallId call : calls) {
    stage().ignoreValuesOf(call);
    reference_.stage().ignoreValuesOf(call);
  }
  reference_.forget();
}

void Trial::conclude(bool isComplete) {
  if (performance_.isVoid()) throw Reference::Forgot{};
  if (!wrong_.empty() && involvesChance(stage().runtime())) ruleOutChance();
  if (isComplete && wrong_.empty()) performance_.approve();
}

bool Trial::searchBriefly(const Scenario& scenario, std::size_t after, ModelResult& found) {
  Walk& walk = stage().walk();
  for (;; walk.learn()) {
    performance_.play(scenario, {after, true, true});
    Findings findings = makeFindings(found);
    Spins spins;
    Search search(walk, findings, spins, std::nullopt);
    const bool isDone = search.run(walk.work() + Walk::kWorkInSecond / 2) == Search::Status::Done;
    findings.settle();
    const bool isComplete = isDone && !walk.hasNews() && spins.noticed.empty();
    conclude(isComplete);
    if (isComplete || !found.outcomes.empty()) {
      found.states = search.states();
      return true;
    }
    if (!walk.hasNews()) return false;
  }
}

void Trial::searchFully(const Scenario& scenario, std::size_t after, ModelResult& found) {
  performance_.play(scenario, {after, true, false});
  Findings findings = makeFindings(found);
  Exploration exploration(stage().walk(), findings,
                          {false, [&] { return !found.outcomes.empty() || performance_.isVoid(); }});
  const std::optional<std::string> gap = exploration.run();
  stage().walk().allowingTime([&] { findings.settle(); });
  conclude(!gap);
  found.states = exploration.states();
  if (gap && found.outcomes.empty()) found.gaps.push_back(*gap);
}

Finding Trial::findingOf(ModelResult found) {
  Finding finding{std::nullopt, std::move(found.gaps), found.states.value_or(0)};
  if (found.outcomes.empty()) return finding;
  const auto witnessOf = [&](const Outcome& outcome) {
    return std::ranges::find(found.witnesses, outcome.text,
                             [](const Witness& one) { return one.outcome.text; });
  };
  Outcome outcome = *std::ranges::min_element(found.outcomes, {}, [&](const Outcome& one) {
    return std::pair(wrong_.at(one.text).after.size(), witnessOf(one) == found.witnesses.end());
  });
  const History& history = wrong_.at(outcome.text);
  const bool isFailure = outcome.end != End::Normal && outcome.end < End::Hang;
  const Explanation explanation =
      isFailure ? Explanation{} : persistently([&] { return explainHistory(task_, orders_, history); });
  if (outcome.end == End::Normal && explanation.blamesException) outcome.end = End::Exception;
  finding.violation = {outcome, std::nullopt,
                       writeProgram(task_, stage().constructor(), history, explanation),
                       history.after.size()};
  if (const auto witness = witnessOf(outcome); witness != found.witnesses.end()) {
    witness->remarks.insert(witness->remarks.end(), explanation.sentences.begin(),
                            explanation.sentences.end());
    witness->outcome = outcome;
    for (Step& step : witness->steps) {
      if (step.span.line == 0) step.span = {};
    }
    finding.violation->witness = std::move(*witness);
  }
  return finding;
}

Finding Trial::underInterleaving(const Scenario& scenario, std::size_t after) {
  return findingOf(persistently([&] {
    ModelResult found;
    wrong_.clear();
    if (stage().walk().hasNews()) stage().walk().learn();
    locatingErrors(stage().runtime(), stage().places(), [&] {
      if (!searchBriefly(scenario, after, found)) searchFully(scenario, after, found);
    });
    return found;
  }));
}

std::vector<Finding> Trial::under(const std::vector<std::string>& models, const Scenario& scenario) {
  Options options = task_.options;
  options.models = models;
  options.progress = nullptr;
  options.everything = showsEverything();
  if (options.witnesses != Witnesses::None) options.witnesses = Witnesses::Violations;
  ModelResults found = persistently([&] {
    wrong_.clear();
    if (stage().walk().hasNews()) stage().walk().learn();
    performance_.play(scenario, {kMostAfter, false, false});
    ModelResults results = searchModels(
        stage().walk(), stage().places(), [this](const std::optional<Stuck>& stuck) { return judge(stuck); },
        options);
    conclude(std::ranges::all_of(results.models, &ModelResult::complete));
    return results;
  });
  std::vector<Finding> findings;
  for (ModelResult& model : found.models) {
    if (found.neverEnds && !wrong_.empty() && model.outcomes.empty())
      model.gaps.emplace_back("a call may work for ever, which was not confirmed");
    findings.push_back(findingOf(std::move(model)));
  }
  return findings;
}

}  // namespace jmm::explorer::classes
