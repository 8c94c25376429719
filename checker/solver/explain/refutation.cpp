// Some first axiom leaves no candidate that satisfies the question. The solver proposes candidates that
// obey all axioms before it, the concrete evaluator finds the cycle in each, and all candidates with that
// cycle are excluded. Those that break an earlier axiom, or that make no sense even on a single variable,
// are less telling and are left out where there are others.

#include "checker/solver/explain/refutation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checker/solver/encoding/decode.hpp"
#include "checker/solver/explain/derivation.hpp"
#include "checker/solver/explain/steps.hpp"
#include "core/program/outcome_reader.hpp"

namespace jmm::checker {
namespace {

constexpr std::size_t kMostCycles = 6;
constexpr int kMostTries = 200;

/// The executions that satisfy the question and the first `axioms` axioms.
class Candidates {
 public:
  Candidates(const Job& job, const Model& model, std::size_t axioms, Derivations derivations)
      : model_(weakened(model, axioms)),
        analysis_(job.program, model_,
                  job.exactOptions({.tearing = model.causalOrder.has_value()}, derivations)),
        formula_(job.solver),
        execution_(formula_, analysis_) {
    execution_.edges().requireModel();
    execution_.requireStandstill();
    const OutcomeReader reader(job.program);
    const auto holds = [&](Register source) {
      return execution_.holds(analysis_.graph().observed[std::ranges::find(reader.registers(), source) -
                                                         reader.registers().begin()]);
    };
    formula_.require({OutcomeEncoding(execution_, job.unroll).endsNormally()});
    formula_.require({holds(job.program.question->holds)});
    if (job.program.filter) formula_.require({holds(*job.program.filter)});
    prepareDecoding(execution_);
    markCoherence();
  }

  [[nodiscard]] const EventGraph& graph() const { return analysis_.graph(); }

  std::optional<Execution> next(bool onlyCoherent = false) {
    const auto solution = solve(formula_, {onlyCoherent ? coherent_ : kAlways}, analysis_.options().deadline);
    return solution ? std::optional(decode(execution_, *solution)) : std::nullopt;
  }

  void exclude(const std::vector<BaseEdge>& edges) {
    Lits clause;
    for (const BaseEdge& edge : edges) {
      clause.insert(clause.end(), {~execution_.runs(edge.from), ~execution_.runs(edge.to),
                                   ~execution_.edge(edge.base, edge.from, edge.to)});
    }
    formula_.require(std::move(clause));
  }

 private:
  static Model weakened(Model model, std::size_t axioms) {
    model.axioms.resize(axioms);
    model.flags.clear();
    model.race.reset();
    return model;
  }

  /// Makes `coherent_` imply that each variable on its own is sequentially consistent.
  void markCoherence() {
    coherent_ = formula_.input();
    Graph order{execution_.presence(), Matrix(graph().size())};
    analysis_.relations()[Base::Loc].may.forEach([&](EventId a, EventId b) {
      const Lit follows = formula_.any({graph().po.has(a, b) ? execution_.edge(Base::Loc, a, b) : kNever,
                                        execution_.edge(Base::Rf, a, b), execution_.edge(Base::Co, a, b),
                                        execution_.edges().edge(model_.fr, a, b)});
      if (follows != kNever) order.edges.push_back({a, b, formula_.both(coherent_, follows)});
    });
    formula_.require(std::move(order));
  }

  Lit coherent_;
  Model model_;
  Analysis analysis_;
  Formula formula_;
  ExecutionEncoding execution_;
};

Cycle describe(const Program& program, const EventGraph& graph, const Execution& execution,
               const Axiom& axiom, std::vector<Hop> hops) {
  const Narrator narrator(program, graph, execution);
  std::rotate(hops.begin(), std::ranges::min_element(hops, {}, &Hop::from), hops.end());
  Cycle cycle{axiom.name, narrator.threadNames()};
  for (const Hop& hop : hops) {
    cycle.steps.push_back(narrator.stepOf(hop.from));
    std::string& edge = cycle.edges.emplace_back(hop.rule);
    for (const EventId via : hop.via) {
      const Event& event = graph.events[via];
      if (!event.is(tag::kFence) || event.is(tag::kFreeze)) continue;
      edge += fmt::format(" ({}{} at {})",
                          event.is(tag::of(FenceKind::LockedAdd)) ? "the locked instruction " : "",
                          narrator.howOf(via), narrator.lineOf(via));
    }
  }
  return cycle;
}

bool readAlike(const Cycle& a, const Cycle& b) {
  const auto key = [](const Step& step) {
    return std::tuple(step.kind, step.thread, step.span.line, step.variable);
  };
  return a.edges == b.edges && std::ranges::equal(a.steps, b.steps, {}, key, key);
}

/// Returns whether the cycles listed cover all candidates, or all coherent ones if there are such.
bool listCycles(const Program& program, const Model& model, std::size_t first, Candidates& candidates,
                std::vector<Cycle>& cycles) {
  const Axiom& axiom = model.axioms[first];
  const bool onlyCoherent = candidates.next(true).has_value();
  for (int tries = 0; tries < kMostTries; ++tries) {
    const auto execution = candidates.next(onlyCoherent);
    if (!execution) return true;
    const Evaluation evaluation(model, candidates.graph(), *execution);
    Derivation derivation(model, evaluation);
    std::vector<Hop> hops = derivation.breachOf(axiom);
    if (hops.empty()) return false;
    const Cycle cycle = describe(program, candidates.graph(), *execution, axiom, std::move(hops));
    if (std::ranges::none_of(cycles, [&](const Cycle& known) { return readAlike(known, cycle); })) {
      if (cycles.size() == kMostCycles) return false;
      cycles.push_back(cycle);
    }
    candidates.exclude(derivation.grounds());
  }
  return false;
}

/// Whether some candidate obeys axiom `decisive`, and so breaks one before it.
bool breaksEarlierAxiom(const Job& job, Model model, std::size_t decisive) {
  std::swap(model.axioms.front(), model.axioms[decisive]);
  return Candidates(job, model, 1, Derivations::Acyclic).next().has_value();
}

}  // namespace

Refutation refute(const Job& job, const Model& model) {
  Refutation refutation{job.program.sources};
  const std::size_t count = model.axioms.size();
  if (model.causalOrder && Candidates(job, model, count, Derivations::Unconstrained).next()) {
    refutation.remark =
        "only causality (JLS 17.4.8) rules it out: an execution that gives it obeys happens-before, but no "
        "legal execution justifies the values that it reads";
    return refutation;
  }

  for (std::size_t i = count; i-- > 0;) {
    Candidates candidates(job, model, i, Derivations::Acyclic);
    if (!candidates.next()) continue;
    if (!listCycles(job.program, model, i, candidates, refutation.cycles)) {
      refutation.remark = "there are more ways of getting there, and each breaks an axiom too";
    } else if (candidates.next() || (i > 0 && breaksEarlierAxiom(job, model, i))) {
      refutation.remark =
          "any other way of getting there already goes wrong on a single variable, or breaks a more basic "
          "axiom";
    }
    return refutation;
  }
  refutation.remark = "no reordering gives it: the program cannot compute these values from what it writes";
  return refutation;
}

}  // namespace jmm::checker
