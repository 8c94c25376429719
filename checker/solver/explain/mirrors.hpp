#pragma once

// Two threads mirror each other if their code is the same but for its variables and constants, and the other
// threads write the variables that take each other's place alike. What goes wrong in one then needs no
// second trace for the other.

#include "core/program/outcome_reader.hpp"

namespace jmm::checker {

/// Whether two stops are the same place in two threads that mirror each other.
bool mirror(const Program& program, Stop a, Stop b);

/// Whether two normal ends have the same two values the other way round, and two threads mirror each other.
bool mirror(const Program& program, const Outcome& a, const Outcome& b);

}  // namespace jmm::checker
