#include "checker/solver/search/causality.hpp"

#include <algorithm>

namespace jmm::checker {
namespace {

Model withoutRaces(Model model) {
  model.race.reset();
  return model;
}

Model forJustifying(const Model& model) {
  Model justifying = withoutRaces(model);
  std::erase_if(justifying.axioms, [](const Axiom& axiom) { return !axiom.name.starts_with("jls-"); });
  justifying.flags.clear();
  return justifying;
}

}  // namespace

Model withoutCausalCycles(const Model& model) {
  Model restricted = withoutRaces(model);
  restricted.require(
      {Axiom::Kind::Acyclic,
       restricted.add(RelationNode::Kind::Union, {*model.causalOrder, restricted.add(Base::Rf)}), false,
       "causality"});
  return restricted;
}

CausalSearch::CausalSearch(const Job& job, const Model& model, bool readAhead)
    : final_(withoutRaces(model)),
      justifying_(forJustifying(model)),
      analysis_(
          job.program, justifying_,
          job.exactOptions({.tearing = true}, readAhead ? Derivations::Unfinished : Derivations::Justifying)),
      formula_(job.solver) {
  const EventGraph& graph = analysis_.graph();
  const Relations& relations = analysis_.relations();
  const Matrix reaches = (relations[*model.causalOrder].may | relations[Base::Rf].may).closure();
  if ((relations[*model.needsCommit].may & reaches.inverse()).empty()) return;

  using Reads = ExecutionEncoding::Reads;
  relations_ = std::make_unique<Relations>(final_, graph, std::vector<Link>(), std::nullopt,
                                           job.optimisations.pruneRelations, job.deadline);
  // A value that is read ahead comes from a justifying execution, whatever the final one computes.
  values_ = readAhead ? analysis_.values()
                      : analyseValues(job.program, graph, relations, std::nullopt, Derivations::Justified,
                                      job.deadline);
  execution_ = std::make_unique<ExecutionEncoding>(formula_, analysis_, final_, *relations_, values_,
                                                   readAhead ? Reads::Ahead : Reads::Exact);
  execution_->edges().requireModel();
  execution_->requireStandstill();
  outcome_ = std::make_unique<OutcomeEncoding>(*execution_, job.unroll);
  justification_ = std::make_unique<Justification>(*execution_);

  // A read may lead its thread past the bound with a value that depends on what a thread writes
  // beyond it. Such an execution shows only that the bound is too low.
  for (EventId read = 0; read < graph.size(); ++read)
    formula_.require({~execution_->readsAhead(read), outcome_->isHidden()});
}

bool enumerateCyclicOutcomes(const Job& job, const Model& model, Findings& findings) {
  CausalSearch search(job, model, findings.gaps.empty() && hasAny<Cut>(job.program));
  if (!search.mayHaveCycle()) return false;
  Formula& formula = search.execution().formula();
  OutcomeEncoding& outcome = search.outcome();
  const auto isNew = [&] {
    Lits conditions;
    for (const RawOutcome& known : findings.outcomes) conditions.push_back(~outcome.is(known));
    if (findings.gaps.empty())
      return formula.either(formula.all(std::move(conditions)), outcome.reachesGap());
    conditions.push_back(~outcome.isHidden());
    return formula.all(std::move(conditions));
  };

  Lit wanted = isNew();
  if (!isSatisfiable(formula, {wanted}, job.deadline)) return false;
  do {
    search.justification().addStep();
    collectOutcomes(search.execution(), outcome, {wanted, search.justification().complete()}, findings);
    wanted = isNew();
  } while (isSatisfiable(formula, {wanted}, job.deadline));
  return true;
}

}  // namespace jmm::checker
