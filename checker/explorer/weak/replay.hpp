#pragma once

// One path as a straight-line Program, for the solver to judge under a real model. Its question holds in the
// executions in which every read sees what it saw on the path.
//
// The path's dependencies are not known, so it is given all that it could have: each write depends on every
// earlier read of its thread, and each array index on every earlier number. That can only cost a
// confirmation.

#include <optional>

#include "checker/explorer/walk.hpp"
#include "core/program/program.hpp"

namespace jmm::explorer {

/// Nothing if the path reads from the future, which those dependencies forbid.
std::optional<Program> programOf(Walk& walk, const Schedule& schedule);

}  // namespace jmm::explorer
