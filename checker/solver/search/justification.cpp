#include "checker/solver/search/justification.hpp"

#include <algorithm>
#include <set>

#include "checker/solver/analysis/commitments.hpp"

namespace jmm::checker {

Justification::Justification(ExecutionEncoding& target)
    : target_(target),
      formula_(target.formula()),
      graph_(target.graph()),
      order_(target.model().causalOrder.value()) {
  const NodeId needsCommit = target.model().needsCommit.value();
  const Matrix racing = target.relations()[needsCommit].may.inverse();
  for (EventId read = 0; read < graph_.size(); ++read) {
    Commitment commitment{read};
    Lits ways{formula_.both(target.runs(read), target.readsAhead(read))};
    forEachBit(racing.row(read), [&](EventId write) {
      commitment.writes.push_back(write);
      ways.push_back(formula_.both(target.runs(read), target.edges().edge(needsCommit, write, read)));
    });
    commitment.races = formula_.any(std::move(ways));
    if (commitment.races != kNever) commitments_.push_back(std::move(commitment));
  }
}

Lit Justification::complete() {
  Lits conditions;
  for (const Commitment& commitment : commitments_)
    conditions.push_back(formula_.either(~commitment.races, commitment.committed));
  return formula_.all(std::move(conditions));
}

Justification::Matching Justification::match(ExecutionEncoding& step, const std::vector<EventId>& events) {
  Matching matching;
  std::map<EventId, Lits> claims;
  for (const EventId id : events) {
    const Event& event = graph_.events[id];
    Lits options;
    for (EventId like = 0; like < graph_.size(); ++like) {
      const Event& other = graph_.events[like];
      if (other.thread() != event.thread() || other.tags != event.tags ||
          other.lowerHalf.has_value() != event.lowerHalf.has_value())
        continue;
      const Lit sameCell = target_.sameCell(id, step, like);
      if (sameCell == kNever) continue;
      const Lit matched = options.emplace_back(formula_.input());
      formula_.require({~matched, step.runs(like)});
      formula_.require({~matched, sameCell});
      if (event.is(tag::kWrite))
        target_.value(event.value).requireEqualIf(formula_, matched, step.value(other.value));
      matching[id].emplace_back(like, matched);
      claims[like].push_back(matched);
    }
    formula_.requireAtMostOne(options);
  }
  for (const auto& [like, lits] : claims) formula_.requireAtMostOne(lits);
  return matching;
}

/// For each write of a step: whether it stands for the one that the read sees in the final execution.
std::map<EventId, Lit> Justification::writeSeenBy(const Commitment& commitment, ExecutionEncoding& step,
                                                  const Matching& writes, Lit committed) {
  std::map<EventId, Lit> seen;
  const auto add = [&](EventId like, Lit stands) {
    Lit& known = seen.try_emplace(like, kNever).first->second;
    known = formula_.either(known, stands);
  };
  for (const EventId write : commitment.writes) {
    const Lit source = target_.edge(Base::Rf, write, commitment.read);
    for (const auto& [like, matched] : writes.at(write)) add(like, formula_.both(source, matched));
    if (target_.readsAhead(commitment.read) == kNever) continue;
    // The write that is read ahead is not in the final execution, so any with the same value will do.
    const Lit chosen = formula_.input();
    formula_.require({~chosen, target_.readsAhead(commitment.read)});
    formula_.require({~chosen, step.runs(write)});
    formula_.require({~chosen, target_.sameCell(commitment.read, step, write)});
    target_.value(graph_.events[commitment.read].value)
        .requireEqualIf(formula_, chosen, step.value(graph_.events[write].value));
    add(write, chosen);
  }
  Lits present{~committed};
  for (const auto& [like, stands] : seen) present.push_back(stands);
  formula_.require(std::move(present));
  return seen;
}

/// Rules out the values that no sequence of commitments leads to.
void Justification::limitValues(ExecutionEncoding& execution) {
  if (!possible_) return;
  for (const Commitment& commitment : commitments_) {
    const TermId term = graph_.events[commitment.read].value;
    const ValueSet& possible = (*possible_)[commitment.read];
    const ValueSet& encoded = target_.analysis().values()[index(term)];
    if (!possible.listed() || possible == encoded) continue;
    const Lit runs = execution.runs(commitment.read);
    const auto is = [&](Value value) { return execution.value(term).is(formula_, value); };
    Lits options{~runs};
    for (const Value value : possible.values()) options.push_back(is(value));
    formula_.require(std::move(options));
    // That follows, but the solver would have to find it out.
    for (const Value value : encoded.values()) {
      if (!possible.has(value)) formula_.require({~runs, ~is(value)});
    }
  }
}

void Justification::addStep() {
  const Analysis& analysis = target_.analysis();
  if (steps_.empty() && analysis.model().builtIn &&
      analysis.options().derivations == Derivations::Justifying &&
      analysis.options().optimisations.exploreCommitments) {
    possible_ = exploreCommitments(analysis);
    limitValues(target_);
  }
  ExecutionEncoding& step = steps_.emplace_back(formula_, analysis);
  step.edges().requireModel();
  limitValues(step);
  const auto ordered = [&](EventId a, EventId b) { return step.edges().edge(order_, a, b); };

  std::vector<EventId> racingReads;
  std::set<EventId> racingWrites;
  for (const Commitment& commitment : commitments_) {
    racingReads.push_back(commitment.read);
    racingWrites.insert(commitment.writes.begin(), commitment.writes.end());
  }
  const Matching reads = match(step, racingReads);
  const Matching writes = match(step, {racingWrites.begin(), racingWrites.end()});

  Lits progress;
  Lits wasCommitted(graph_.size(), kNever);
  for (Commitment& commitment : commitments_) {
    const Lit before = commitment.committed;
    const Lit now = commitment.committed = formula_.input();
    formula_.require({~before, now});
    formula_.require({~now, commitment.races});
    progress.push_back(formula_.both(now, ~before));

    const auto seen = writeSeenBy(commitment, step, writes, now);
    Lits present{~now};
    for (const auto& [read, matched] : reads.at(commitment.read)) {
      present.push_back(matched);
      formula_.require({~matched, now});
      wasCommitted[read] = formula_.either(wasCommitted[read], formula_.both(matched, before));
      for (const auto& [write, stands] : seen) {
        formula_.require({~matched, ~stands, ~ordered(write, read)});
        formula_.require({~matched, ~stands, ~ordered(read, write)});
        formula_.require({~matched, ~stands, ~before, step.edge(Base::Rf, write, read)});
      }
    }
    formula_.require(std::move(present));
  }
  formula_.require(std::move(progress));

  const NodeId needsCommit = step.model().needsCommit.value();
  step.relations()[needsCommit].may.forEach([&](EventId write, EventId read) {
    formula_.require({~step.runs(read), ~step.edges().edge(needsCommit, write, read), wasCommitted[read]});
  });
}

}  // namespace jmm::checker
