#pragma once

#include "checker/search/findings.hpp"
#include "program/witness.hpp"

namespace jmm::checker {

/// Why no execution of the model satisfies the program's question. Throws LimitReached.
Refutation refute(const Job& job, const Model& model);

}  // namespace jmm::checker
