#include "checker/solver/encoding/decode.hpp"

namespace jmm::checker {

void prepareDecoding(ExecutionEncoding& encoding) {
  const EventGraph& graph = encoding.graph();
  for (const Event& event : graph.events) {
    for (const TermId term : {event.guard, event.address, event.value}) encoding.value(term);
  }
  for (const auto& links : graph.links) {
    for (const Link& link : links) encoding.value(link.condition);
  }
  for (const Halt& halt : graph.halts) encoding.value(halt.reached);
}

Execution decode(ExecutionEncoding& encoding, const Assignment& solution) {
  const EventGraph& graph = encoding.graph();
  const std::uint32_t size = graph.size();
  Execution execution{Matrix(size), std::vector<CellId>(size), std::vector<Value>(size)};
  execution.bases.fill(Matrix(size));
  Lits unused;
  for (EventId id = 0; id < size; ++id) {
    if (!solution(encoding.runs(id))) continue;
    execution.events.add(id, id);
    execution.values[id] = encoding.value(graph.events[id].value).read(solution, unused);
    for (const CellId cell : graph.events[id].cells) {
      if (solution(encoding.isAt(id, cell))) execution.cells[id] = cell;
    }
  }

  const Matrix pairs = execution.events.product(execution.events);
  const auto add = [&](Base base, EventId a, EventId b, bool holds) {
    if (holds) execution.bases[index(base)].add(a, b);
  };
  pairs.forEach([&](EventId a, EventId b) {
    const Event& first = graph.events[a];
    const Event& second = graph.events[b];
    add(Base::Po, a, b, graph.po.has(a, b));
    add(Base::SameThread, a, b, first.thread() == second.thread());
    add(Base::Loc, a, b,
        first.is(tag::kMemory) && second.is(tag::kMemory) && execution.cells[a] == execution.cells[b]);
    for (const Base base : {Base::Rf, Base::Co}) add(base, a, b, solution(encoding.edge(base, a, b)));
  });
  for (std::size_t base = 0; base < kListedBases; ++base) {
    for (const Link& link : graph.links[base]) {
      add(static_cast<Base>(base), link.from, link.to,
          pairs.has(link.from, link.to) && solution(encoding.holds(link.condition)));
    }
  }
  for (const Halt& halt : graph.halts) {
    if (solution(encoding.holds(halt.reached))) execution.stops.push_back(halt.stop);
  }
  return execution;
}

}  // namespace jmm::checker
