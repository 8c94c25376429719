#pragma once

#include "checker/solver/search/findings.hpp"
#include "core/result/witness.hpp"

namespace jmm::checker {

/// Why no execution of the model satisfies the program's question. Throws LimitReached.
Refutation refute(const Job& job, const Model& model);

}  // namespace jmm::checker
