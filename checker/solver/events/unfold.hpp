#pragma once

#include "checker/solver/events/event_graph.hpp"
#include "core/result/errors.hpp"

namespace jmm::checker {

/// Runs every path of every thread symbolically. Throws LimitReached.
EventGraph unfold(const Program& program, const UnfoldOptions& options, const Hints& hints,
                  const Deadline& deadline);

}  // namespace jmm::checker
