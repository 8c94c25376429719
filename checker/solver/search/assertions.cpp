#include "checker/solver/search/assertions.hpp"

#include <algorithm>

#include "checker/solver/search/causality.hpp"
#include "checker/solver/search/goals.hpp"

namespace jmm::checker {
namespace {

/// Adds the registers that the code sets on every path to its end, and those of the threads that it surely
/// starts.
void addUnavoidable(const Program& program, const Code& code, std::set<Register>& registers) {
  std::set<LabelId> skippingTo;
  for (const Instruction& instruction : code) {
    const Action& action = instruction.action;
    if (const auto* jump = std::get_if<Jump>(&action)) skippingTo.insert(jump->target);
    if (const auto* label = std::get_if<Label>(&action)) skippingTo.erase(label->id);
    if (!skippingTo.empty()) continue;
    if (const auto* compute = std::get_if<Compute>(&action)) registers.insert(compute->result);
    if (const auto* start = std::get_if<Start>(&action)) {
      const Thread& thread = program.threads[index(start->thread)];
      if (!thread.daemon) addUnavoidable(program, thread.code, registers);
    }
  }
}

/// The registers that every execution with a normal end has set.
std::set<Register> setByNormalEnd(const Program& program) {
  std::set<Register> registers;
  addUnavoidable(program, program.epilogue, registers);
  for (const Thread& thread : program.threads) {
    if (thread.runsFromStart && !thread.daemon) addUnavoidable(program, thread.code, registers);
  }
  return registers;
}

Lit reaches(ExecutionEncoding& execution, const OutcomeEncoding& outcome, const Assertion& assertion) {
  const Program& program = execution.analysis().program();
  Formula& formula = execution.formula();
  Lits ways;
  for (const Register mark : assertion.reached) {
    for (const Halt& copy : execution.graph().assertions.at(mark)) {
      const bool inEpilogue = index(copy.stop.thread) == program.threads.size();
      ways.push_back(
          formula.both(execution.holds(copy.reached), inEpilogue ? outcome.epilogueRuns() : kAlways));
    }
  }
  return formula.any(std::move(ways));
}

}  // namespace

AssertionCoverage::Entry& AssertionCoverage::entryOf(const Assertion& assertion) {
  const Span& span = assertion.span;
  return entries_.try_emplace({span.file->path, span.line, span.column}, Entry{span}).first->second;
}

bool AssertionCoverage::hasOpen(const Program& program) {
  return std::ranges::any_of(program.assertions, [&](const Assertion& assertion) {
    return !assertion.reached.empty() && !entryOf(assertion).reached;
  });
}

void AssertionCoverage::search(const Job& job, const Model& model, const std::set<RawOutcome>& outcomes) {
  const Program& program = job.program;
  if (program.assertions.empty()) return;
  // The outcomes with a normal end are sorted first.
  const bool mayEndNormally = !outcomes.empty() && !outcomes.begin()->stop;
  const std::set<Register> certain = mayEndNormally ? setByNormalEnd(program) : std::set<Register>();
  for (const Assertion& assertion : program.assertions) {
    entryOf(assertion).reached |=
        assertion.reachedInSetUp ||
        std::ranges::any_of(assertion.reached, [&](Register mark) { return certain.contains(mark); });
  }
  if (hasOpen(program)) searchAcyclic(job, model.causalOrder ? withoutCausalCycles(model) : model);
  if (hasOpen(program) && model.causalOrder) searchCyclic(job, model);
}

void AssertionCoverage::searchAcyclic(const Job& job, const Model& model) {
  const Analysis analysis(job.program, model, job.exactOptions({.tearing = model.causalOrder.has_value()}));
  Formula formula;
  ExecutionEncoding execution(formula, analysis);
  execution.edges().requireModel();
  const OutcomeEncoding outcome(execution, job.unroll);
  std::vector<Goal> goals;
  for (const Assertion& assertion : job.program.assertions) {
    Entry& entry = entryOf(assertion);
    if (!entry.reached)
      goals.push_back({{reaches(execution, outcome, assertion)}, [&entry] { entry.reached = true; }});
  }
  reachGoals(formula, goals, job.deadline);
}

void AssertionCoverage::searchCyclic(const Job& job, const Model& model) {
  for (const Assertion& assertion : job.program.assertions) {
    Entry& entry = entryOf(assertion);
    if (entry.reached || assertion.reached.empty()) continue;
    CausalSearch search(job, model, false);
    if (!search.mayHaveCycle()) return;
    const Lit reached = reaches(search.execution(), search.outcome(), assertion);
    const Formula& formula = search.execution().formula();
    while (!entry.reached && isSatisfiable(formula, {reached}, job.deadline)) {
      search.justification().addStep();
      const Lit legal = search.justification().complete();
      entry.reached = isSatisfiable(formula, {reached, legal}, job.deadline);
    }
  }
}

std::vector<Span> AssertionCoverage::unreached() const {
  std::vector<Span> spans;
  for (const auto& [place, entry] : entries_) {
    if (!entry.reached) spans.push_back(entry.span);
  }
  return spans;
}

}  // namespace jmm::checker
