#pragma once

// What the engines' choice goes by. It looks at the lowered program alone. Counting Z3's work would not do,
// since that depends on which tests a context has seen before.

#include <optional>

#include "core/program/program.hpp"

namespace jmm::engine {

/// Whether the explorer is likely to be the quicker: many accesses, or fewer with loops that retry or wait.
/// Those have few states and a hard formula.
bool isHardToSolve(const Program& program);

/// A loop that may go round for ever and prints as it does.
std::optional<Span> findPrintingLoop(const Program& program);

}  // namespace jmm::engine
