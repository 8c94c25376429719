#pragma once

#include "checker/solver/encoding/execution_encoding.hpp"
#include "checker/solver/evaluation/execution.hpp"

namespace jmm::checker {

/// Encodes all that `decode` reads. Call it before asking the formula for its inputs.
void prepareDecoding(ExecutionEncoding& encoding);

/// The execution that a solution for all inputs stands for.
Execution decode(ExecutionEncoding& encoding, const Assignment& solution);

}  // namespace jmm::checker
