#pragma once

#include <string>
#include <vector>

#include "core/program/program.hpp"

namespace jmm::report {

/// Each source line that touches shared memory, with its accesses' modes, the barriers that they need and
/// their instructions on each of `targets`.
std::string listInstructions(const Program& program, const std::vector<Target>& targets);

}  // namespace jmm::report
