// One question to the solver, with none of the further searches that a report needs.

#include <algorithm>

#include "checker/solver/search/causality.hpp"
#include "core/program/mapping.hpp"

namespace jmm::checker {

bool allowsQuestion(const Program& program, const Model& model, const Deadline& deadline) {
  const Program mapped = model.target == Target::Java ? program : mapProgram(program, model.target.value());
  const Model rules = model.causalOrder ? withoutCausalCycles(model) : model;
  const Analysis analysis(mapped, rules,
                          {{.tearing = model.causalOrder.has_value()}, Derivations::Acyclic, {}, deadline});
  Formula formula;
  ExecutionEncoding execution(formula, analysis);
  execution.edges().requireModel();
  execution.requireStandstill();
  const OutcomeEncoding outcome(execution, 1);
  const OutcomeReader reader(mapped);
  const auto place =
      std::ranges::find(reader.registers(), mapped.question.value().holds) - reader.registers().begin();
  const Lit fails = execution.value(analysis.graph().observed.at(place)).is(formula, 0);
  return findExecution(execution, {outcome.endsNormally(), ~fails}).has_value();
}

}  // namespace jmm::checker
