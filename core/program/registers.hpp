#pragma once

#include <functional>

#include "core/program/program.hpp"

namespace jmm {

/// Calls `visit` with each mention of a register in the code and in what the outcomes show or test. It may
/// rename them. The marks in Program::assertions are left out.
void forEachRegister(Program& program, const std::function<void(Register&)>& visit);

}  // namespace jmm
