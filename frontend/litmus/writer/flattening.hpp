#pragma once

// A litmus test has no monitors, no starting or joining of threads and no loops without end. Whatever may
// wait is therefore tried once, and the test's filter drops the executions in which a try failed.

#include <optional>
#include <vector>

#include "core/program/program.hpp"

namespace jmm::litmus {

/// The last value of a thread's status register.
enum class Status : std::uint8_t { Finished, Waiting, Failed, NotStarted };

struct ThreadStatus {
  Register status{};
  bool mayWait = false;
  bool mayFail = false;
  std::optional<CellId> startFlag;  ///< If it is set, NotStarted only means Waiting.
};

/// Rewrites the threads of a mapped program to hold only computations, accesses, fences and jumps.
std::vector<ThreadStatus> flatten(Program& program);

}  // namespace jmm::litmus
