#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/program/program.hpp"

namespace jmm::report {

/// Each source line that touches shared memory, with its accesses' modes, the barriers that they need and
/// their instructions on `only`, or else on both machines.
std::string listInstructions(const std::vector<Program>& programs, std::optional<Target> only);

}  // namespace jmm::report
