#pragma once

#include <vector>

#include "checker/solver/matrix.hpp"
#include "core/program/program.hpp"

namespace jmm::checker {

/// By instruction: the monitors, by CellId, that the thread holds there on every path.
std::vector<BitSet> findHeldMonitors(const Code& code);

}  // namespace jmm::checker
