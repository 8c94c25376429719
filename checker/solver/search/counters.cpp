#include "checker/solver/search/counters.hpp"

#include <algorithm>
#include <functional>

namespace jmm::checker {
namespace {

struct Addition : Increment {
  EventId write;
};

std::optional<Addition> additionOf(const EventGraph& graph, EventId write) {
  const Event& event = graph.events[write];
  const auto increment = graph.terms.incrementOf(event.value);
  if (!increment || event.cells.size() != 1 || graph.events[increment->read].cells != event.cells)
    return std::nullopt;
  return graph.implies.has(write, increment->read) ? std::optional(Addition{*increment, write})
                                                   : std::nullopt;
}

/// Whether the write runs and does not directly follow the one that its read saw.
Lit missesAWrite(ExecutionEncoding& execution, const Addition& addition, const std::vector<EventId>& writes) {
  Formula& formula = execution.formula();
  Lits ways;
  for (const EventId other : writes) {
    const Lit precedes = execution.edge(Base::Co, other, addition.write);
    ways.push_back(formula.both(execution.edge(Base::Rf, other, addition.read), ~precedes));
    ways.push_back(formula.all({execution.runs(other), precedes,
                                execution.edges().edge(execution.model().fr, addition.read, other)}));
  }
  return formula.both(execution.runs(addition.write), formula.any(std::move(ways)));
}

/// The counter's value once the writes for which `counts` holds have run.
EncodedValue sumOf(ExecutionEncoding& execution, const std::vector<Addition>& additions, TermId initial,
                   const std::function<Lit(EventId)>& counts) {
  Formula& formula = execution.formula();
  EncodedValue total = execution.value(initial);
  for (const Addition& addition : additions) {
    const Lit added = formula.both(execution.runs(addition.write), counts(addition.write));
    total = EncodedValue::compute(formula, Op::Add, addition.type, total,
                                  EncodedValue::ofCases(formula, {{0, ~added}, {addition.amount, added}}));
  }
  return total;
}

void sumCounter(ExecutionEncoding& execution, CellId cell, const std::vector<EventId>& writes) {
  const EventGraph& graph = execution.graph();
  Formula& formula = execution.formula();
  std::vector<Addition> additions;
  for (std::size_t i = 1; i < writes.size(); ++i) {
    const auto addition = additionOf(graph, writes[i]);
    if (!addition || (!additions.empty() && addition->type != additions.front().type)) return;
    additions.push_back(*addition);
  }

  // The terms that look at the counter without adding to it: its final value, and other reads.
  std::vector<TermId> views;
  for (std::size_t i = 0; i < graph.terms.size(); ++i) {
    const Term& term = graph.terms[static_cast<TermId>(i)];
    const auto read = static_cast<EventId>(term.number);
    const bool looks = term.kind == Term::Kind::Read && graph.events[read].cells == std::vector{cell} &&
                       std::ranges::find(additions, read, &Addition::read) == additions.end();
    if (looks || (term.kind == Term::Kind::Final && term.number == static_cast<Value>(cell)))
      views.push_back(static_cast<TermId>(i));
  }
  constexpr std::size_t kMostViews = 4;
  if (views.empty() || views.size() > kMostViews) return;

  Lits losses;
  for (const Addition& addition : additions) losses.push_back(missesAWrite(execution, addition, writes));
  if (isSatisfiable(formula, {formula.any(losses)}, execution.analysis().options().deadline)) return;

  for (const TermId view : views) {
    const bool isFinal = graph.terms[view].kind == Term::Kind::Final;
    const auto read = static_cast<EventId>(graph.terms[view].number);
    const EncodedValue total =
        sumOf(execution, additions, graph.events[writes.front()].value, [&](EventId write) {
          return isFinal ? kAlways : ~execution.edges().edge(execution.model().fr, read, write);
        });
    if (execution.isEncoded(view)) {
      execution.value(view).requireEqualIf(formula, isFinal ? kAlways : execution.runs(read), total);
    } else {
      execution.define(view, total);
    }
  }
}

}  // namespace

void sumCounters(ExecutionEncoding& execution) {
  // With fewer writes, or with nothing that could protect them, the extra question does not pay.
  constexpr std::size_t kFewestWrites = 7;
  const EventGraph& graph = execution.graph();
  if (graph.links[index(Base::Rmw)].empty()) return;
  for (const auto& [cell, writes] : graph.writesOf) {
    if (writes.size() >= kFewestWrites) sumCounter(execution, cell, writes);
  }
}

}  // namespace jmm::checker
