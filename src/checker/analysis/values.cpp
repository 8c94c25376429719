#include "checker/analysis/values.hpp"

#include <algorithm>

namespace jmm::checker {
namespace {

using Kind = Term::Kind;

/// By write: the length of the longest chain of computed writes that may end in it.
std::vector<std::size_t> chainLengths(const EventGraph& graph, const Matrix& rf, Derivations derivations) {
  const std::vector<BitSet> readsIn = graph.terms.readsInEach();
  Matrix computedFrom(graph.size());
  Matrix computed(graph.size());
  std::size_t weakReads = 0;
  std::size_t orderingReads = 0;
  for (EventId id = 0; id < graph.size(); ++id) {
    const Event& event = graph.events[id];
    if (event.is(tag::kRead) && !event.is(tag::kVolatile)) ++weakReads;
    if (event.is(tag::kRead) && event.is(tag::kAcquire)) ++orderingReads;
    if (!event.is(tag::kWrite) || graph.terms.constantOf(event.value)) continue;
    computedFrom.addToRow(id, readsIn[index(event.value)].words());
    computed.add(id, id);
  }
  const Matrix feeders = computedFrom.then(rf.inverse()).then(computed).closure() | computed;

  std::vector<std::size_t> lengths(graph.size(), 1);
  for (EventId id = 0; id < graph.size(); ++id) {
    const std::size_t writes = std::max(feeders.rowCount(id), 1U);
    lengths[id] = writes;
    if (derivations != Derivations::Justified) continue;
    // Between two commitments a value passes only along happens-before, so without synchronization
    // it stays in one thread.
    std::map<ThreadId, std::size_t> perThread;
    std::size_t step = orderingReads > 0 ? writes : 1;
    forEachBit(feeders.row(id),
               [&](EventId feeder) { step = std::max(step, ++perThread[graph.events[feeder].thread()]); });
    lengths[id] = step * (weakReads + 1);
  }
  return lengths;
}

class ValueAnalysis {
 public:
  ValueAnalysis(const Program& program, const EventGraph& graph, const Matrix& rf, bool unconstrained)
      : program_(program),
        graph_(graph),
        sources_(rf.inverse()),
        unconstrained_(unconstrained),
        written_(graph.size()) {}

  /// Evaluates every term from what the writes have published so far.
  void evaluate(ValueSets& sets, const Deadline& deadline) const {
    std::vector<bool> changed(graph_.terms.size());
    const bool first = sets.empty();
    sets.resize(graph_.terms.size());
    for (std::size_t i = 0; i < sets.size(); ++i) {
      const Term& term = graph_.terms[static_cast<TermId>(i)];
      const bool derived =
          term.kind == Kind::Operation || term.kind == Kind::Select || term.kind == Kind::Constant;
      if (!first && derived && !changed[index(term.a)] && !changed[index(term.b)] && !changed[index(term.c)])
        continue;
      if (i % kWordBits == 0) deadline.check();
      ValueSet set = valuesOf(term, sets);
      changed[i] = set != sets[i];
      sets[i] = std::move(set);
    }
  }

  /// Returns whether any write whose chain may be this long has a new value.
  bool publish(const ValueSets& sets, const std::vector<std::size_t>& lengths, std::size_t length) {
    bool grew = false;
    for (EventId id = 0; id < graph_.size(); ++id) {
      if (!graph_.events[id].is(tag::kWrite) || length > lengths[id]) continue;
      const ValueSet before = written_[id];
      grew |= (written_[id] |= sets[index(graph_.events[id].value)]) != before;
    }
    return grew;
  }

 private:
  [[nodiscard]] ValueSet anyValueOf(CellId cell) const {
    return ValueSet::any(program_.target == Target::Java ? program_.cells[index(cell)].type : Type::Long);
  }

  [[nodiscard]] ValueSet valuesOf(const Term& term, const ValueSets& sets) const {
    ValueSet set;
    switch (term.kind) {
      case Kind::Constant: return ValueSet({term.number});
      case Kind::Operation: {
        const ValueSet& a = sets[index(term.a)];
        const ValueSet& b = sets[index(term.b)];
        // The guard of a path through a read that has no value is false if the path is not taken, and
        // must not take the value away from the guards of other paths.
        if (graph_.terms.isCondition(term.a) && (term.op == Op::And || term.op == Op::Or) &&
            a.empty() != b.empty()) {
          const Value decisive = term.op == Op::Or ? 1 : 0;
          if ((a.empty() ? b : a).has(decisive)) return ValueSet({decisive});
        }
        return ValueSet::of(term.op, term.type, a, b, term.a == term.b);
      }
      case Kind::Select: return (set |= sets[index(term.b)]) |= sets[index(term.c)];
      case Kind::Read: {
        const auto read = static_cast<EventId>(term.number);
        if (unconstrained_) return anyValueOf(graph_.events[read].cells.front());
        forEachBit(sources_.row(read), [&](EventId write) { set |= written_[write]; });
        return set;
      }
      case Kind::Final:
      case Kind::FinalHalf: {
        const auto cell = static_cast<CellId>(term.number);
        if (unconstrained_) return anyValueOf(cell);
        const auto writes = graph_.writesOf.find(cell);
        if (writes == graph_.writesOf.end()) return ValueSet({program_.cells[index(cell)].initial});
        for (const EventId write : writes->second) set |= written_[write];
        return set;
      }
      default: return ValueSet::any(Type::Boolean);
    }
  }

  const Program& program_;
  const EventGraph& graph_;
  Matrix sources_;
  bool unconstrained_;
  std::vector<ValueSet> written_;
};

}  // namespace

ValueSets analyseValues(const Program& program, const EventGraph& graph, const Relations& relations,
                        Derivations derivations, const Deadline& deadline) {
  const Matrix& rf = relations[Base::Rf].may;
  ValueAnalysis analysis(program, graph, rf, derivations == Derivations::Unconstrained);
  const auto lengths = chainLengths(graph, rf, derivations);
  ValueSets sets;
  analysis.evaluate(sets, deadline);
  for (std::size_t length = 0; analysis.publish(sets, lengths, length); ++length)
    analysis.evaluate(sets, deadline);
  return sets;
}

}  // namespace jmm::checker
