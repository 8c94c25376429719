#pragma once

#include "core/program/program.hpp"
#include "core/result/advice.hpp"

namespace jmm {

/// The program's sources, and its accesses to variables that threads share.
Sharing sharingIn(const Program& program);

}  // namespace jmm
