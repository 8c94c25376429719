#pragma once

#include "core/program/program.hpp"
#include "core/result/advice.hpp"

namespace jmm {

/// Adds the program's sources, and its accesses to variables that threads share.
void addSharing(const Program& program, Sharing& sharing);

}  // namespace jmm
