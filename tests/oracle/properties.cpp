#include "properties.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <iterator>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"
#include "jls.hpp"
#include "races.hpp"

namespace oracle {
namespace {

using jmm::checker::CheckOptions;
using jmm::checker::Optimisations;

jmm::TestResult check(Program& program, std::initializer_list<const char*> names, CheckOptions options = {}) {
  std::vector<jmm::checker::ModelPtr> models;
  for (const char* name : names) models.push_back(jmm::checker::loadModel(name));
  options.bounds.deadline = jmm::Deadline(60);
  const std::vector<jmm::Test> tests =
      jmm::frontend::loadJava(jmm::makeSource("random.mj", print(program)), {});
  return jmm::checker::check(tests.at(0), models, options);
}

std::string spell(const jmm::Outcome& outcome) {
  if (outcome.end != jmm::End::Normal) return std::string(jmm::nameOf(outcome.end));
  return fmt::format("{}", fmt::join(outcome.values, " "));
}

Outcomes outcomesOf(const jmm::ModelResult& result) {
  Outcomes outcomes;
  for (const jmm::Outcome& outcome : result.outcomes) outcomes.insert(spell(outcome));
  return outcomes;
}

Outcomes labelsOf(const jmm::ModelResult& result) {
  Outcomes labels;
  for (const jmm::Outcome& outcome : result.outcomes) labels.insert(outcome.text);
  return labels;
}

/// A line that lists what `some` has and `all` lacks, if there is any such outcome.
std::string beyond(const Outcomes& some, const Outcomes& all, const std::string& heading) {
  std::vector<std::string> extra;
  std::set_difference(some.begin(), some.end(), all.begin(), all.end(), std::back_inserter(extra));
  return extra.empty() ? "" : fmt::format("{}: [{}]\n", heading, fmt::join(extra, "] ["));
}

std::string compare(const jmm::ModelResult& result, const Outcomes& expected, bool complete = true) {
  const Outcomes found = outcomesOf(result);
  std::string difference = beyond(found, expected, result.model + " should not allow");
  if (result.complete()) difference += beyond(expected, found, result.model + " misses");
  if (result.complete() != complete) {
    difference += result.model + (complete ? " is incomplete: " + result.gaps[0] : " is complete") + "\n";
  }
  return difference;
}

bool hasLoop(const Program& program) {
  return anyStatement(program, [](const Statement& s) { return s.kind == Statement::Kind::Loop; });
}

/// Whether the transition is what the trace has from `at` on; if so, moves `at` past it.
bool consumes(const Transition& transition, const std::vector<const jmm::Step*>& trace,
              const std::vector<std::string>& threads, std::size_t& at) {
  const Action& action = transition.action;
  const auto next = [&](jmm::Step::Kind kind, Word value) {
    if (at == trace.size()) return false;
    const jmm::Step& step = *trace[at++];
    const bool sameValue = action.subject == kBoxCell ? (step.bits == 0) == (value == 0) : step.bits == value;
    return step.kind == kind && step.span.line == action.line && sameValue &&
           threads.at(step.thread) == fmt::format("t{}", transition.thread());
  };
  if (action.kind == Action::Kind::Write) return next(jmm::Step::Kind::Write, action.value);
  if (action.kind != Action::Kind::Read && action.kind != Action::Kind::Update) return true;
  return next(jmm::Step::Kind::Read, transition.seen) &&
         (!transition.stored || next(jmm::Step::Kind::Write, action.stored(transition.seen)));
}

bool isAccess(const Action& action) {
  return action.kind >= Action::Kind::Read && action.kind <= Action::Kind::Update;
}

/// A trace may leave out an access that can neither see nor be seen by another thread's change.
class Sharing {
 public:
  explicit Sharing(const StateGraph& graph) {
    for (const std::vector<Transition>& transitions : graph.transitions) {
      for (const Transition& transition : transitions) {
        if (isAccess(transition.action)) users_[transition.action.subject] |= 1U << transition.thread();
        if (transition.changed) changers_[transition.action.subject] |= 1U << transition.thread();
      }
    }
  }

  [[nodiscard]] bool matters(const Transition& transition) const {
    const int cell = transition.action.subject;
    const unsigned others = ~(1U << transition.thread());
    return changers_[cell] != 0 && ((transition.stored ? users_ : changers_)[cell] & others) != 0;
  }

 private:
  std::array<unsigned, kCells> users_{}, changers_{};
};

/// Whether some path makes exactly the witness's reads and writes, in its order, and has its outcome.
bool replays(const jmm::Witness& witness, const StateGraph& graph) {
  std::vector<const jmm::Step*> trace;
  for (const jmm::Step& step : witness.steps) {
    const bool access = step.kind == jmm::Step::Kind::Read || step.kind == jmm::Step::Kind::Write;
    if (access && !step.internal && step.variable != "coin") trace.push_back(&step);
  }
  const Sharing sharing(graph);
  std::set<std::pair<int, std::size_t>> seen;
  for (std::vector<std::pair<int, std::size_t>> pending(1); !pending.empty();) {
    const auto [state, done] = pending.back();
    pending.pop_back();
    if (!seen.emplace(state, done).second) continue;
    if (done == trace.size() && graph.outcomeAt[state] == spell(witness.outcome)) return true;
    for (const Transition& transition : graph.transitions[state]) {
      if (!sharing.matters(transition) || transition.spurious) pending.emplace_back(transition.to, done);
      std::size_t at = done;
      if (consumes(transition, trace, witness.threads, at)) pending.emplace_back(transition.to, at);
    }
  }
  return false;
}

Buffers buffersOf(const jmm::ModelResult& result) {
  return result.model == "sc" ? Buffers::None : Buffers::PerThread;
}

}  // namespace

std::string machinesAgree(Program program) {
  std::string difference;
  for (const jmm::ModelResult& result : check(program, {"sc", "tso"}).models) {
    const StateGraph graph = explore(program, buffersOf(result));
    const bool complete = !graph.unbounded && (result.complete() || !graph.droppedStores);
    difference += compare(result, graph.outcomes, complete);
  }
  return difference;
}

std::string modelsAreNested(Program program) {
  const std::vector<jmm::ModelResult> results =
      check(program, {"sc", "tso", "arm", "jmm", "riscv", "power"}).models;
  std::string difference;
  for (const auto& [strong, weak] : {std::pair{0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {0, 5}}) {
    if (results[weak].complete()) {
      difference += beyond(outcomesOf(results[strong]), outcomesOf(results[weak]),
                           results[weak].model + " lacks outcomes of " + results[strong].model);
    } else if (!hasLoop(program)) {
      difference += results[weak].model + " is incomplete: " + results[weak].gaps[0] + "\n";
    }
  }
  return difference;
}

std::string raceFreeIsSequential(Program program) {
  const StateGraph graph = explore(program, Buffers::None);
  if (!findRaces(graph, Reading::Weakest).empty()) throw TooLarge("it has a race");
  CheckOptions options;
  options.optimisations.raceFreeIsSc = false;
  std::string difference;
  for (const jmm::ModelResult& result : check(program, {"tso", "arm", "jmm"}, options).models) {
    difference += compare(result, graph.outcomes, !graph.unbounded);
  }
  return difference;
}

std::string jmmIsTheJls(Program program) {
  const Outcomes legal = readTheJls(program).legal;
  return compare(check(program, {"jmm"}).models.at(0), legal);
}

std::string racesAgree(Program program) {
  const jmm::TestResult result = check(program, {"jmm"});
  const StateGraph graph = explore(program, Buffers::None);
  const std::set<Race> possible = findRaces(graph, Reading::Weakest);
  std::string difference;
  std::set<int> reportedCells;
  for (const jmm::Race& race : result.races.value()) {
    bool real = false;
    for (const Race& known : possible) {
      if (known.firstLine != race.first.line || known.secondLine != race.second.line) continue;
      real = true;
      reportedCells.insert(known.cell);
    }
    if (!real) difference += fmt::format("lines {} and {} do not race\n", race.first.line, race.second.line);
  }
  for (const Race& race : findRaces(graph, Reading::Strongest)) {
    if (!result.racesComplete || reportedCells.contains(race.cell) || isFinalCell(race.cell)) continue;
    difference += fmt::format("misses the race of lines {} and {}\n", race.firstLine, race.secondLine);
  }
  if (!result.racesComplete && !graph.unbounded) difference += "the search for races is incomplete\n";
  return difference;
}

std::string optimisationsChangeNothing(Program program) {
  const auto resultsWith = [&](const Optimisations& optimisations) {
    return check(program, {"sc", "tso", "arm", "jmm", "riscv", "power"}, {.optimisations = optimisations})
        .models;
  };
  const std::vector<jmm::ModelResult> usual = resultsWith({});
  std::string difference;
  // The struct holds only switches, so taking it as an array covers any that is added.
  for (std::size_t i = 0; i < sizeof(Optimisations); ++i) {
    auto switches = std::bit_cast<std::array<bool, sizeof(Optimisations)>>(Optimisations{});
    switches[i] = false;
    const auto optimisations = std::bit_cast<Optimisations>(switches);
    const std::vector<jmm::ModelResult> results = resultsWith(optimisations);
    for (std::size_t model = 0; model < results.size(); ++model) {
      const jmm::ModelResult& result = results[model];
      const std::string heading = fmt::format("without switch {}, {}", i + 1, result.model);
      // Only pruning shows that no read can lead its own thread past the bound.
      const bool mayGiveUp = result.model == "jmm" && !optimisations.pruneRelations && hasLoop(program);
      const bool givesUp = mayGiveUp && usual[model].complete() && !result.complete();
      if (!givesUp &&
          (result.verdict != usual[model].verdict || result.complete() != usual[model].complete()))
        difference += heading + " has another verdict\n";
      if (usual[model].complete())
        difference += beyond(labelsOf(result), labelsOf(usual[model]), heading + " adds");
      if (result.complete())
        difference += beyond(labelsOf(usual[model]), labelsOf(result), heading + " lacks");
    }
  }
  return difference;
}

std::string witnessesReplay(Program program) {
  CheckOptions options;
  options.witnesses = jmm::Witnesses::Outcomes;
  std::string difference;
  for (const char* model : {"sc", "tso"}) {
    const jmm::TestResult test = check(program, {model}, options);
    const jmm::ModelResult& result = test.models.at(0);
    const StateGraph graph = explore(program, buffersOf(result));
    if (result.witnesses.empty() && !result.outcomes.empty())
      difference += result.model + " has no witness\n";
    for (const jmm::Witness& witness : result.witnesses) {
      if (replays(witness, graph)) continue;
      difference += fmt::format("{}: the witness of \"{}\" does not replay:", model, witness.outcome.text);
      for (const jmm::Step& step : witness.steps) {
        if (step.kind != jmm::Step::Kind::Read && step.kind != jmm::Step::Kind::Write) continue;
        difference += fmt::format(" line {} {} {};", step.span.line,
                                  step.kind == jmm::Step::Kind::Read ? "reads" : "writes", step.value);
      }
      difference += "\n";
    }
  }
  return difference;
}

}  // namespace oracle
