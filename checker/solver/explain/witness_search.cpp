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

/// Makes an execution simpler step by step. The work is counted in searches, not in seconds, so that the
/// result does not depend on the machine's load. Only a search that is far slower than its size suggests is
/// cut short by the clock.
class Simplifier {
 public:
  Simplifier(ExecutionEncoding& execution, Lits assumed, Assignment first)
      : execution_(execution),
        assumed_(std::move(assumed)),
        best_(std::move(first)),
        searchesLeft_(std::max<std::size_t>(kFewestSearches, kEffort / execution.formula().size())),
        patience_(execution.analysis().options().deadline.atMost(kPatience)) {}

  [[nodiscard]] const Assignment& best() const { return best_; }

  /// Makes `cost` false for good, if some execution allows that.
  void avoid(Lit cost) {
    if (!best_(cost) || improve(~cost)) assumed_.push_back(~cost);
  }

  /// Makes more and more of `costs` false for good.
  void minimise(const Lits& costs) {
    for (bool improved = true; improved;) {
      Lits paid;
      for (const Lit cost : costs) (best_(cost) ? paid : assumed_).push_back(~cost);
      improved = improve(execution_.formula().any(paid));
    }
  }

 private:
  static constexpr std::size_t kEffort = 1'000'000;
  static constexpr std::size_t kFewestSearches = 4;
  static constexpr double kPatience = 5;

  bool improve(Lit wanted) {
    if (wanted == kNever || searchesLeft_ == 0 || patience_.secondsLeft() <= 0) return false;
    --searchesLeft_;
    Lits attempt = assumed_;
    attempt.push_back(wanted);
    try {
      auto better = findExecution(execution_, attempt);
      if (better) best_ = std::move(*better);
      return better.has_value();
    } catch (const LimitReached&) {
      searchesLeft_ = 0;
      return false;
    }
  }

  ExecutionEncoding& execution_;
  Lits assumed_;
  Assignment best_;
  std::size_t searchesLeft_;
  Deadline patience_;
};

/// The conditions behind which lies the most code, such as a loop's going on to another round, most first.
Lits heaviestGuards(ExecutionEncoding& execution) {
  constexpr std::uint32_t kLeastEvents = 8;
  constexpr std::size_t kMostGuards = 16;
  const Matrix behind = execution.graph().implies.inverse();
  std::vector<EventId> events;
  for (EventId id = 0; id < behind.size(); ++id) {
    if (behind.rowCount(id) >= kLeastEvents && !execution.runs(id).isConstant()) events.push_back(id);
  }
  std::ranges::stable_sort(events, std::greater(), [&](EventId id) { return behind.rowCount(id); });
  Lits guards;
  for (const EventId id : events) {
    if (guards.size() < kMostGuards && std::ranges::find(guards, execution.runs(id)) == guards.end())
      guards.push_back(execution.runs(id));
  }
  return guards;
}

Found findSimplest(ExecutionEncoding& execution, OutcomeEncoding& outcome,
                   const std::vector<RawOutcome>& outcomes, Lits assumed) {
  Lits options;
  for (const RawOutcome& one : outcomes) options.push_back(outcome.is(one));
  assumed.push_back(execution.formula().any(options));
  const Lits reorderings = markReorderings(execution);
  auto first = findExecution(execution, assumed);
  if (!first) return std::nullopt;

  const EventGraph& graph = execution.graph();
  Simplifier simplifier(execution, std::move(assumed), std::move(*first));
  simplifier.avoid(execution.formula().any(reorderings));
  for (const Lit guard : heaviestGuards(execution)) simplifier.avoid(guard);
  Lits events = execution.presence();
  events.push_back(outcome.reachesGap());
  simplifier.minimise(events);
  simplifier.minimise(reorderings);
  const Assignment& best = simplifier.best();

  const auto chosen = std::ranges::find_if(options, best);
  return std::pair(traceOf(execution.analysis().program(), execution.model(), graph, decode(execution, best)),
                   static_cast<std::size_t>(chosen - options.begin()));
}

Found findAcyclic(const Job& job, const Model& model, const std::vector<RawOutcome>& outcomes) {
  const Analysis analysis(job.program, model, job.exactOptions({.tearing = model.causalOrder.has_value()}));
  Formula formula(job.solver);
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
