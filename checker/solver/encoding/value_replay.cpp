#include "checker/solver/encoding/value_replay.hpp"

#include <algorithm>
#include <utility>

namespace jmm::checker {

using Kind = Term::Kind;

bool ValueReplay::pays(const ExecutionEncoding& execution) {
  const EventGraph& graph = execution.graph();
  const auto writes =
      std::ranges::count_if(graph.events, [](const Event& event) { return event.is(tag::kWrite); });
  const std::size_t many = std::max<std::size_t>(32, 4 * writes);
  return std::ranges::any_of(graph.observed, [&](TermId term) {
    const ValueSet& values = execution.analysis().values()[index(term)];
    return !execution.isEncoded(term) && (!values.listed() || values.values().size() > many);
  });
}

ValueReplay::ValueReplay(ExecutionEncoding& execution, Lits& watched)
    : execution_(execution), terms_(execution.graph().terms), entries_(terms_.size()) {
  for (const TermId term : execution.graph().observed) prepare(term, watched);
}

void ValueReplay::prepare(TermId id, Lits& watched) {
  Entry& entry = entries_[index(id)];
  const Term& term = terms_[id];
  if (std::exchange(entry.prepared, true) || term.kind == Kind::Constant) return;
  if (term.kind == Kind::Choice || term.kind == Kind::Silent || term.kind == Kind::Finished) {
    const Lit holds = execution_.holds(id);
    entry.sources = {{holds, kTrue}, {~holds, kFalse}};
  } else if (term.kind == Kind::Select) {
    for (const TermId operand : {term.a, term.b, term.c}) prepare(operand, watched);
  } else if (term.kind == Kind::Operation) {
    prepare(term.a, watched);
    prepare(term.b, watched);
  } else {
    entry.sources = term.kind == Kind::Read ? execution_.sourcesOf(static_cast<EventId>(term.number))
                                            : execution_.finalSources(term);
  }
  for (const auto& [chosen, source] : entry.sources) {
    watched.push_back(chosen);
    prepare(source, watched);
  }
}

Value ValueReplay::valueOf(TermId id, const Assignment& solution, Lits& reasons) {
  const Term& term = terms_[id];
  if (term.kind == Kind::Constant) return term.number;
  Entry& entry = entries_[index(id)];
  circular_ |= entry.state == State::Pending;
  if (entry.state != State::Unknown) return entry.value;
  entry.state = State::Pending;
  visited_.push_back(id);
  if (term.kind == Kind::Select) {
    entry.value = valueOf(valueOf(term.a, solution, reasons) != 0 ? term.b : term.c, solution, reasons);
  } else if (term.kind == Kind::Operation) {
    // A guard's first operand says whether its second means anything: that may use a read which does not run.
    const Value left = valueOf(term.a, solution, reasons);
    const bool settled =
        terms_.isCondition(id) && ((term.op == Op::And && left == 0) || (term.op == Op::Or && left == 1));
    entry.value = settled ? left : evaluate(term.op, term.type, left, valueOf(term.b, solution, reasons));
  } else {
    const auto source =
        std::ranges::find_if(entry.sources, [&](const auto& one) { return solution(one.first); });
    ensure(source != entry.sources.end(), "an observed value has no source");
    reasons.push_back(source->first);
    entry.value = valueOf(source->second, solution, reasons);
  }
  entry.state = State::Known;
  return entry.value;
}

bool ValueReplay::read(const Assignment& solution, std::span<Value> values, Lits& reasons) {
  for (const TermId id : visited_) entries_[index(id)].state = State::Unknown;
  visited_.clear();
  circular_ = false;
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = valueOf(execution_.graph().observed[i], solution, reasons);
  return !circular_;
}

}  // namespace jmm::checker
