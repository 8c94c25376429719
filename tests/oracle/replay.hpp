#pragma once

#include <string>

#include "core/program/program.hpp"
#include "core/result/witness.hpp"

namespace oracle {

/// Runs any Java program, as its front end lowered it, on a store-buffer machine in the order of an sc or
/// tso witness. Gives the reason why that is not an execution with the witness's outcome, or nothing.
std::string replay(const jmm::Program& program, const jmm::Witness& witness);

}  // namespace oracle
