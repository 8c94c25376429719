#pragma once

#include "checker/vm/code.hpp"

namespace jmm::vm {

/// Finds the height of the stack and the kind of each slot before every instruction, and rejects the class
/// file if an instruction could meet operands of another kind than it takes.
void verify(const classfile::ClassFile& file, const classfile::Member& method, Code& code);

}  // namespace jmm::vm
