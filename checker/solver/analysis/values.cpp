#include "checker/solver/analysis/values.hpp"

#include <algorithm>

namespace jmm::checker {
namespace {

using Kind = Term::Kind;

/// From each write of a computed value to itself, and to those that it may be computed from.
Matrix findFeeders(const EventGraph& graph, const Matrix& rf) {
  const std::vector<BitSet> readsIn = graph.terms.readsInEach();
  Matrix computedFrom(graph.size());
  Matrix computed(graph.size());
  for (EventId id = 0; id < graph.size(); ++id) {
    const Event& event = graph.events[id];
    if (!event.is(tag::kWrite) || graph.terms.constantOf(event.value)) continue;
    computedFrom.addToRow(id, readsIn[index(event.value)].words());
    computed.add(id, id);
  }
  return computedFrom.then(rf.inverse()).then(computed).closure() | computed;
}

/// Whether no value can be computed from itself, because every circle of writes only adds or only subtracts.
bool circlesAreMonotone(const EventGraph& graph, const Matrix& feeders) {
  constexpr Value kNoOverflow = INT32_MAX / kMaxEvents;
  const auto directionOf = [&](EventId write) {
    const auto increment = graph.terms.incrementOf(graph.events[write].value);
    return !increment || increment->amount > kNoOverflow || increment->amount < -kNoOverflow
               ? 0
               : std::clamp<Value>(increment->amount, -1, 1);
  };
  bool monotone = true;
  (feeders & feeders.inverse()).forEach([&](EventId a, EventId b) {
    monotone &= a == b || directionOf(a) * directionOf(b) == 1;
  });
  return monotone;
}

/// By write: the length of the longest chain of computed writes that may end in it.
std::vector<std::size_t> chainLengths(const EventGraph& graph, const Matrix& rf, Derivations derivations) {
  const Matrix feeders = findFeeders(graph, rf);
  const auto countReads = [&](auto counts) {
    return static_cast<std::size_t>(std::ranges::count_if(
        graph.events, [&](const Event& event) { return event.is(tag::kRead) && counts(event); }));
  };
  const bool synchronizes = countReads([](const Event& read) { return read.is(tag::kAcquire); }) > 0;
  const std::size_t commitments = countReads([](const Event&) { return true; });
  const bool justified = derivations != Derivations::Acyclic && derivations != Derivations::Unconstrained;
  const bool monotone =
      justified && derivations != Derivations::Unfinished && circlesAreMonotone(graph, feeders);

  std::vector<std::size_t> lengths(graph.size());
  for (EventId id = 0; id < graph.size(); ++id) {
    const std::size_t writes = lengths[id] = std::max(feeders.rowCount(id), 1U);
    if (!justified) continue;
    // Between two commitments a value passes only along happens-before, so without synchronization
    // it stays in one thread.
    std::map<ThreadId, std::size_t> perThread;
    std::size_t step = synchronizes ? writes : 1;
    forEachBit(feeders.row(id),
               [&](EventId feeder) { step = std::max(step, ++perThread[graph.events[feeder].thread()]); });
    // Where the final execution derives its values without a circle, a justifying one starts from those.
    lengths[id] = !monotone                                ? step * (commitments + 1)
                  : derivations == Derivations::Justifying ? writes + step
                                                           : writes;
  }
  return lengths;
}

class ValueAnalysis {
 public:
  ValueAnalysis(const Program& program, const EventGraph& graph, const Matrix& rf,
                const std::optional<Interleavings>& interleavings, bool unconstrained)
      : program_(program),
        graph_(graph),
        sources_(rf.inverse()),
        interleavings_(interleavings),
        unconstrained_(unconstrained),
        written_(graph.size()) {}

  /// Evaluates every term from what the writes have published so far.
  void evaluate(TermValues& sets, const Deadline& deadline) const {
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
  bool publish(const TermValues& sets, const std::vector<std::size_t>& lengths, std::size_t length) {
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

  [[nodiscard]] ValueSet valuesOf(const Term& term, const TermValues& sets) const {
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
        if (interleavings_) return interleavings_->values[read];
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
  const std::optional<Interleavings>& interleavings_;
  bool unconstrained_;
  std::vector<ValueSet> written_;
};

}  // namespace

TermValues analyseValues(const Program& program, const EventGraph& graph, const Relations& relations,
                         const std::optional<Interleavings>& interleavings, Derivations derivations,
                         const Deadline& deadline) {
  const Matrix& rf = relations[Base::Rf].may;
  ValueAnalysis analysis(program, graph, rf, interleavings, derivations == Derivations::Unconstrained);
  const auto lengths = chainLengths(graph, rf, derivations);
  TermValues sets;
  analysis.evaluate(sets, deadline);
  for (std::size_t length = 0; analysis.publish(sets, lengths, length); ++length)
    analysis.evaluate(sets, deadline);
  return sets;
}

}  // namespace jmm::checker
