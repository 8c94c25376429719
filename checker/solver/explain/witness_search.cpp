#include "checker/solver/explain/witness_search.hpp"

#include <algorithm>

#include "checker/solver/encoding/decode.hpp"
#include "checker/solver/explain/trace.hpp"
#include "checker/solver/search/causality.hpp"

namespace jmm::checker {
namespace {

using Found = std::optional<std::pair<Witness, std::size_t>>;

/// By event: a literal that is true where an interleaving could not keep it after those before it in its
/// thread.
Lits markReorderings(ExecutionEncoding& execution) {
  const EventGraph& graph = execution.graph();
  const NodeId fr = execution.model().fr;
  const Relations& relations = execution.relations();
  const Matrix communication = relations[Base::Rf].may | relations[Base::Co].may | relations[fr].may;
  const Matrix onCycle = (communication | graph.po).closure().inverse();
  Formula& formula = execution.formula();
  Graph interleaving{execution.presence(), Matrix(graph.size())};
  Lits overtakes;
  for (EventId id = 0; id < graph.size(); ++id) {
    overtakes.push_back(onCycle.has(id, id) ? formula.input() : kNever);
  }
  (graph.po & onCycle).forEach([&](EventId a, EventId b) {
    interleaving.edges.push_back({a, b, ~overtakes[b]});
  });
  (communication & onCycle).forEach([&](EventId a, EventId b) {
    interleaving.edges.push_back({a, b,
                                  formula.any({execution.edge(Base::Rf, a, b), execution.edge(Base::Co, a, b),
                                               execution.edges().edge(fr, a, b)})});
  });
  formula.require(std::move(interleaving));
  return overtakes;
}

/// Makes more and more of `costs` false, and then assumes that those stay so.
void minimise(ExecutionEncoding& execution, const Lits& costs, Lits& assumed, Assignment& best,
              const Deadline& patience) {
  for (bool improved = true; improved;) {
    Lits paid;
    for (const Lit cost : costs) (best(cost) ? paid : assumed).push_back(~cost);
    Lits attempt = assumed;
    attempt.push_back(execution.formula().any(paid));
    const auto better = attempt.back() != kNever && patience.secondsLeft() > 0
                            ? findExecution(execution, attempt)
                            : std::nullopt;
    improved = better.has_value();
    if (better) best = *better;
  }
}

Found findSimplest(ExecutionEncoding& execution, OutcomeEncoding& outcome,
                   const std::vector<RawOutcome>& outcomes, Lits assumed) {
  constexpr double kPatience = 0.5;
  Lits options;
  for (const RawOutcome& one : outcomes) options.push_back(outcome.is(one));
  assumed.push_back(execution.formula().any(options));
  const Lits reorderings = markReorderings(execution);
  auto best = findExecution(execution, assumed);
  if (!best) return std::nullopt;

  const EventGraph& graph = execution.graph();
  const Deadline patience = execution.analysis().options().deadline.atMost(kPatience);
  Lits events{outcome.reachesGap()};
  for (EventId id = 0; id < graph.size(); ++id) events.push_back(execution.runs(id));
  if (patience.secondsLeft() > 0) {
    Lits interleaved = assumed;
    interleaved.push_back(~execution.formula().any(reorderings));
    if (auto plain = findExecution(execution, interleaved)) {
      best = std::move(plain);
      assumed = std::move(interleaved);
    }
  }
  minimise(execution, events, assumed, *best, patience);
  minimise(execution, reorderings, assumed, *best, patience);

  const auto chosen = std::ranges::find_if(options, *best);
  return std::pair(
      traceOf(execution.analysis().program(), execution.model(), graph, decode(execution, *best)),
      static_cast<std::size_t>(chosen - options.begin()));
}

Found findAcyclic(const Job& job, const Model& model, const std::vector<RawOutcome>& outcomes) {
  const Analysis analysis(job.program, model, job.exactOptions({.tearing = model.causalOrder.has_value()}));
  Formula formula;
  ExecutionEncoding execution(formula, analysis);
  execution.edges().requireModel();
  execution.requireStandstill();
  OutcomeEncoding outcome(execution, job.unroll);
  return findSimplest(execution, outcome, outcomes, {});
}

}  // namespace

Found findWitness(const Job& job, const Model& model, const std::vector<RawOutcome>& outcomes) {
  if (!model.causalOrder) return findAcyclic(job, model, outcomes);
  if (Found found = findAcyclic(job, withoutCausalCycles(model), outcomes)) return found;

  CausalSearch search(job, model, false);
  if (!search.mayHaveCycle()) return std::nullopt;
  Formula& formula = search.execution().formula();
  Lits options;
  for (const RawOutcome& one : outcomes) options.push_back(search.outcome().is(one));
  while (isSatisfiable(formula, {formula.any(options)}, job.deadline)) {
    search.justification().addStep();
    if (Found found = findSimplest(search.execution(), search.outcome(), outcomes,
                                   {search.justification().complete()})) {
      found->first.remarks.emplace_back(
          "a read sees a write that comes after it; JLS 17.4.8 allows that here, because other executions "
          "justify the write");
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace jmm::checker
