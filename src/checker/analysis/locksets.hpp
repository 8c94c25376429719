#pragma once

#include <vector>

#include "checker/matrix.hpp"
#include "program/program.hpp"

namespace jmm::checker {

/// By instruction: the monitors, by CellId, that the thread holds there on every path.
std::vector<BitSet> findHeldMonitors(const Code& code);

}  // namespace jmm::checker
