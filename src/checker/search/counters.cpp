#include "checker/search/counters.hpp"

#include <algorithm>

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

void sumCounter(ExecutionEncoding& execution, TermId finalValue, const std::vector<EventId>& writes) {
  const EventGraph& graph = execution.graph();
  Formula& formula = execution.formula();
  std::vector<Addition> additions;
  for (std::size_t i = 1; i < writes.size(); ++i) {
    const auto addition = additionOf(graph, writes[i]);
    if (!addition || (!additions.empty() && addition->type != additions.front().type)) return;
    additions.push_back(*addition);
  }
  Lits losses;
  for (const Addition& addition : additions) losses.push_back(missesAWrite(execution, addition, writes));
  if (isSatisfiable(formula, {formula.any(losses)}, execution.analysis().options().deadline)) return;

  EncodedValue total = execution.value(graph.events[writes.front()].value);
  for (const Addition& addition : additions) {
    const Lit runs = execution.runs(addition.write);
    total = EncodedValue::compute(formula, Op::Add, addition.type, total,
                                  EncodedValue::ofCases(formula, {{0, ~runs}, {addition.amount, runs}}));
  }
  execution.define(finalValue, std::move(total));
}

}  // namespace

void sumCounters(ExecutionEncoding& execution) {
  // With fewer writes, or with nothing that could protect them, the extra question does not pay.
  constexpr std::size_t kFewestWrites = 7;
  const EventGraph& graph = execution.graph();
  if (graph.links[index(Base::Rmw)].empty()) return;
  for (std::size_t i = 0; i < graph.terms.size(); ++i) {
    const Term& term = graph.terms[static_cast<TermId>(i)];
    if (term.kind != Term::Kind::Final) continue;
    const std::vector<EventId>& writes = graph.writesOf.at(static_cast<CellId>(term.number));
    if (writes.size() >= kFewestWrites) sumCounter(execution, static_cast<TermId>(i), writes);
  }
}

}  // namespace jmm::checker
