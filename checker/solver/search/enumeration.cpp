#include "checker/solver/search/enumeration.hpp"

#include <algorithm>

#include "checker/solver/encoding/decode.hpp"
#include "checker/solver/search/counters.hpp"
#include "core/result/outcome_limits.hpp"

namespace jmm::checker {
namespace {

/// Whether a solution for all inputs is an execution of the model. If not, `exclude` gets what chose it.
bool passesConcreteCheck(ExecutionEncoding& encoding, const Assignment& solution, const Lits& inputs,
                         const Axiom* flag, Lits& exclude) {
  const Execution execution = decode(encoding, solution.ofInputs());
  const Evaluation evaluation(encoding.model(), encoding.graph(), execution);
  if (evaluation.consistent() && (flag == nullptr || evaluation.satisfies(*flag))) return true;
  ensure(encoding.edges().approximate(), "the solver's execution breaks the model");
  for (const Lit input : inputs) {
    if (!encoding.edges().isRecursionVariable(input)) exclude.push_back(solution.asTrue(input));
  }
  return false;
}

void addOutcome(RawOutcome outcome, const OutcomeReader& reader, const Deadline& deadline,
                Findings& findings) {
  const auto place = findings.outcomes.lower_bound(outcome);
  if (place != findings.outcomes.end() && *place == outcome) return;
  const OutcomeSize size = reader.sizeOf(outcome);
  OutcomeSize& all = findings.size;
  all = {all.values + size.values, all.printed + size.printed};
  checkRoomForOutcome(findings.outcomes.size(), all.values + all.printed, all.printed, deadline);
  findings.outcomes.insert(place, std::move(outcome));
}

}  // namespace

void collectOutcomes(ExecutionEncoding& execution, const OutcomeEncoding& outcome, const Lits& assumed,
                     Findings& findings) {
  Lits watched = outcome.watched();
  Lits inputs;
  const bool recheck = execution.edges().approximate();
  if (recheck) {
    prepareDecoding(execution);
    inputs = execution.formula().inputs();
    watched.insert(watched.end(), inputs.begin(), inputs.end());
  }
  const OutcomeReader reader(execution.analysis().program());
  const Deadline& deadline = execution.analysis().options().deadline;
  const auto record = [&](const Assignment& solution, Lits& exclude) {
    if (recheck && !passesConcreteCheck(execution, solution, inputs, nullptr, exclude)) return true;
    if (auto found = outcome.read(solution, findings.gaps, exclude))
      addOutcome(std::move(*found), reader, deadline, findings);
    return true;
  };
  enumerate(execution.formula(), assumed, watched, record, deadline);
}

std::optional<Assignment> findExecution(ExecutionEncoding& execution, const Lits& assumed,
                                        const Axiom* flag) {
  prepareDecoding(execution);
  const Lits inputs = execution.formula().inputs();
  std::optional<Assignment> found;
  const auto keep = [&](const Assignment& solution, Lits& exclude) {
    if (passesConcreteCheck(execution, solution, inputs, flag, exclude)) found = solution.ofInputs();
    return !found;
  };
  enumerate(execution.formula(), assumed, inputs, keep, execution.analysis().options().deadline);
  return found;
}

void enumerateOutcomes(const Job& job, const Model& model, Findings& findings) {
  const Analysis analysis(
      job.program, model,
      {{.tearing = model.causalOrder.has_value()}, Derivations::Acyclic, job.optimisations, job.deadline});
  Formula formula;
  ExecutionEncoding execution(formula, analysis);
  execution.edges().requireModel();
  execution.requireStandstill();
  if (job.optimisations.sumCounters && !analysis.interleavings()) sumCounters(execution);
  collectOutcomes(execution, OutcomeEncoding(execution, job.unroll, job.optimisations.replayValues), {},
                  findings);

  for (const Axiom& flag : model.flags) {
    const Lit raised = execution.edges().satisfies(flag);
    if (raised != kNever && findExecution(execution, {raised}, &flag)) findings.flags.push_back(flag.name);
  }
}

void checkForThinAir(const Job& job, const Model& model, Findings& findings) {
  Model extended = model;
  std::vector<NodeId> parts{extended.add(Base::Rf), extended.add(Base::Flow)};
  // What a thread writes after a cut is unknown, so it must not be able to lead the thread there.
  if (hasAny<Cut>(job.program)) parts.push_back(extended.add(Base::Control));
  const NodeId flow = extended.add(RelationNode::Kind::Union, parts);
  extended.flags = {{Axiom::Kind::Empty, flow}};

  const Analysis analysis(job.program, extended,
                          job.exactOptions({.flow = true}, Derivations::Unconstrained));
  if (!analysis.relations()[flow].may.closure().reflexiveSomewhere()) return;
  Formula formula;
  ExecutionEncoding execution(formula, analysis, ExecutionEncoding::Reads::Unconstrained);
  execution.edges().requireModel();
  execution.edges().requireCycle(parts);
  if (isSatisfiable(formula, {}, job.deadline)) {
    findings.gaps.push_back(
        {"the model lets a value depend on itself, and values out of thin air are not listed"});
  }
}

}  // namespace jmm::checker
