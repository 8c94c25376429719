#pragma once

#include "checker/analysis/analysis.hpp"
#include "checker/evaluation/execution.hpp"
#include "program/witness.hpp"

namespace jmm::checker {

/// Puts an execution's events in the order in which they take effect, as close to program order as the
/// model allows, and says what is remarkable about it. The model and the outcome are left to the caller.
Witness traceOf(const Program& program, const Model& model, const EventGraph& graph,
                const Execution& execution);

}  // namespace jmm::checker
