#pragma once

// The outcomes of a program under the axioms of a model.

#include "checker/solver/evaluation/execution.hpp"
#include "checker/solver/search/findings.hpp"

namespace jmm::checker {

/// These throw LimitReached, and leave in `findings` what they had found.
void enumerateOutcomes(const Job& job, const Model& model, Findings& findings);

/// Adds the outcomes of the solutions of an encoding in which `assumed` holds.
void collectOutcomes(ExecutionEncoding& execution, const OutcomeEncoding& outcome, const Lits& assumed,
                     Findings& findings);

/// One solution in which `assumed` holds and that passes the concrete check, as does `flag` if given.
std::optional<Assignment> findExecution(ExecutionEncoding& execution, const Lits& assumed,
                                        const Axiom* flag = nullptr);

/// Adds a gap if the model lets a value depend on itself: the search invents no value, so it would
/// miss outcomes.
void checkForThinAir(const Job& job, const Model& model, Findings& findings);

}  // namespace jmm::checker
