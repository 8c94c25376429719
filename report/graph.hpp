#pragma once

// Executions as Graphviz graphs, with a column for each thread.

#include <string>

#include "core/result/witness.hpp"

namespace jmm::report {

/// The node of Witness::steps[i] has the id "step" + i.
std::string asDot(const Witness& witness);
std::string asDot(const Refutation& refutation, const std::string& title);

}  // namespace jmm::report
