#pragma once

#include "frontend/java/semantics/tree.hpp"

namespace jmm::frontend {

/// The locals of a typed method that matter at the head of one of its loops.
const LoopLocals& localsAt(const Node& loop, Method& method);

}  // namespace jmm::frontend
