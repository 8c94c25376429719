#pragma once

// A Subject as bytecode: the class jmmcheck.vm.Plan, whose methods Driver.java calls.

#include "checker/vm/machine.hpp"
#include "frontend/subject/subject.hpp"

namespace jmm::explorer {

/// Makes the machine's main thread carry out the subject. It observes each column under its index, then the
/// question if there is one, then each requirement.
void launch(vm::Machine& machine, const subject::Subject& subject);

/// Leaves the constant on the stack, and returns its descriptor.
std::string pushConstant(vm::ClassWriter& out, const subject::Constant& constant);

}  // namespace jmm::explorer
