#pragma once

#include "checker/solver/analysis/analysis.hpp"
#include "checker/solver/evaluation/execution.hpp"
#include "core/result/witness.hpp"

namespace jmm::checker {

/// Puts an execution's events in the order in which they take effect, as close to program order as the
/// model allows, and says what is remarkable about it. The model and the outcome are left to the caller.
Witness traceOf(const Program& program, const Model& model, const EventGraph& graph,
                const Execution& execution);

}  // namespace jmm::checker
