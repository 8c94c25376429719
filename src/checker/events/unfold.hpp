#pragma once

#include "checker/events/event_graph.hpp"
#include "program/errors.hpp"

namespace jmm::checker {

/// Runs every path of every thread symbolically. Throws LimitReached.
EventGraph unfold(const Program& program, const UnfoldOptions& options, const Hints& hints,
                  const Deadline& deadline);

}  // namespace jmm::checker
