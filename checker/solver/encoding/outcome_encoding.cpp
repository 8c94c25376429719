#include "checker/solver/encoding/outcome_encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace jmm::checker {

OutcomeEncoding::OutcomeEncoding(ExecutionEncoding& execution, int unroll, bool replay)
    : execution_(execution), printedCount_(OutcomeReader(execution.analysis().program()).printedCount()) {
  const Program& program = execution.analysis().program();
  Formula& formula = execution.formula();
  settleFinalValues();
  const Lit strays = findGaps(unroll);

  // The epilogue runs only if no thread has stopped short.
  std::map<std::tuple<bool, int, Stop>, Lit> ranked;
  for (const Halt& halt : execution.graph().halts) {
    const auto rank = rankOf(program, halt.stop);
    if (rank)
      ranked[{index(halt.stop.thread) == program.threads.size(), *rank, halt.stop}] =
          execution.holds(halt.reached);
  }
  normal_ = ~strays;
  Lits hiding{strays};
  for (const auto& [order, reached] : ranked) {
    const Stop stop = std::get<Stop>(order);
    const Lit chosen = formula.both(normal_, reached);
    normal_ = formula.both(normal_, ~reached);
    if (std::holds_alternative<Cut>(instructionAt(program, stop).action)) {
      hiding.push_back(chosen);
    } else if (chosen != kNever) {
      endings_.push_back({stop, chosen});
      watched_.push_back(chosen);
    }
  }
  hidden_ = formula.any(std::move(hiding));
  watched_.insert(watched_.end(), {normal_, hidden_, anyGap_});
  if (replay && ValueReplay::pays(execution)) {
    replay_ = std::make_unique<ValueReplay>(execution, watched_);
  } else {
    for (const TermId term : execution.graph().observed)
      values_.emplace_back(&execution.value(term))->watch(watched_);
  }
  restrictFinalValues();
}

/// The final values that only the epilogue reads, with what the interleavings leave of each.
std::vector<std::pair<TermId, const ValueSet*>> OutcomeEncoding::knownFinalValues() const {
  const Analysis& analysis = execution_.analysis();
  const Terms& terms = analysis.graph().terms;
  std::vector<std::pair<TermId, const ValueSet*>> known;
  for (std::size_t i = 0; analysis.interleavings() && i < terms.size(); ++i) {
    const Term& term = terms[static_cast<TermId>(i)];
    const auto cell = static_cast<CellId>(term.number);
    if (term.kind == Term::Kind::Final && analysis.program().cells[index(cell)].role == Cell::Role::Data)
      known.emplace_back(static_cast<TermId>(i), &analysis.interleavings()->finalValues.at(cell));
  }
  return known;
}

/// A value that is always the same needs no encoding of the writes that lead to it.
void OutcomeEncoding::settleFinalValues() {
  for (const auto& [term, values] : knownFinalValues()) {
    if (const auto only = values->only(); only && !execution_.isEncoded(term))
      execution_.define(term, EncodedValue::ofCases(execution_.formula(), {{*only, kAlways}}));
  }
}

/// Saves the solver from ruling out the other values again.
void OutcomeEncoding::restrictFinalValues() {
  Formula& formula = execution_.formula();
  for (const auto& [term, values] : knownFinalValues()) {
    if (!values->listed() || !execution_.isEncoded(term)) continue;
    Lits clause{~epilogueRuns_};
    for (const Value value : values->values()) clause.push_back(execution_.value(term).is(formula, value));
    formula.require(std::move(clause));
  }
}

/// Returns whether an access strays.
Lit OutcomeEncoding::findGaps(int unroll) {
  const Program& program = execution_.analysis().program();
  const EventGraph& graph = execution_.graph();
  Formula& formula = execution_.formula();
  const auto lineOf = [&](Stop stop) {
    return describeLine(instructionAt(program, stop).span,
                        program.sources.empty() ? nullptr : program.sources[0].get());
  };
  Lits endsEarly;
  for (const Halt& halt : graph.halts) {
    if (index(halt.stop.thread) < program.threads.size() && rankOf(program, halt.stop))
      endsEarly.push_back(execution_.holds(halt.reached));
  }
  epilogueRuns_ = ~formula.any(std::move(endsEarly));
  const auto reaches = [&](const Halt& halt) {
    return formula.both(execution_.holds(halt.reached),
                        index(halt.stop.thread) < program.threads.size() ? kAlways : epilogueRuns_);
  };

  std::map<Gap, Lits> byText;
  Lits strays;
  for (const Halt& stray : graph.strays) {
    if (strays.emplace_back(reaches(stray)) == kNever) continue;
    byText[{fmt::format("the access at {} may be outside every variable", lineOf(stray.stop))}].push_back(
        strays.back());
  }
  for (const Halt& halt : graph.halts) {
    const auto* cut = std::get_if<Cut>(&instructionAt(program, halt.stop).action);
    if (cut == nullptr) continue;
    const std::string text = cut->deepens ? fmt::format("the {} at {} passes the bound of {}; raise --unroll",
                                                        cut->what, lineOf(halt.stop), unroll)
                                          : cut->what;
    byText[{text, cut->deepens}].push_back(reaches(halt));
  }
  Lits all;
  for (auto& [gap, lits] : byText) gaps_.emplace_back(gap, all.emplace_back(formula.any(std::move(lits))));
  watched_ = all;
  anyGap_ = formula.any(std::move(all));
  return formula.any(std::move(strays));
}

std::optional<RawOutcome> OutcomeEncoding::read(const Assignment& solution, std::vector<Gap>& gaps,
                                                Lits& reasons) const {
  for (const auto& [gap, reached] : gaps_) {
    if (!solution(reached)) continue;
    if (std::ranges::find(gaps, gap) == gaps.end()) gaps.push_back(gap);
    if (solution(hidden_)) reasons.push_back(reached);
  }
  if (solution(hidden_)) {
    reasons.push_back(hidden_);
    return std::nullopt;
  }

  RawOutcome outcome{std::nullopt, std::vector<Value>(execution_.graph().observed.size())};
  if (solution(normal_)) {
    reasons.push_back(normal_);
  } else {
    const auto ending =
        std::ranges::find_if(endings_, [&](const Ending& one) { return solution(one.chosen); });
    ensure(ending != endings_.end(), "an execution has no end");
    outcome.stop = ending->stop;
    reasons.push_back(ending->chosen);
    // A failure is real even if another thread is cut, but that cut must still be found.
    if (!solution(anyGap_)) reasons.push_back(~anyGap_);
  }
  const std::span shown(outcome.values.data(), outcome.stop ? printedCount_ : outcome.values.size());
  if (replay_)
    return replay_->read(solution, shown, reasons) ? std::optional(std::move(outcome)) : std::nullopt;
  for (std::size_t i = 0; i < shown.size(); ++i) shown[i] = values_[i]->read(solution, reasons);
  return outcome;
}

Lit OutcomeEncoding::is(const RawOutcome& outcome) {
  Lits conditions{normal_};
  if (outcome.stop) {
    const auto ending = std::ranges::find(endings_, *outcome.stop, &Ending::stop);
    conditions[0] = ending != endings_.end() ? ending->chosen : kNever;
  }
  for (std::size_t i = 0; i < (outcome.stop ? printedCount_ : outcome.values.size()); ++i) {
    conditions.push_back(
        execution_.value(execution_.graph().observed[i]).is(execution_.formula(), outcome.values[i]));
  }
  return execution_.formula().all(std::move(conditions));
}

}  // namespace jmm::checker
