#pragma once

// Replays a schedule and writes it down in the user's terms. A call into a library is one step, unless
// another thread cuts into it.

#include "checker/explorer/places.hpp"
#include "checker/explorer/walk.hpp"
#include "core/result/witness.hpp"

namespace jmm::explorer {

/// With `everything`, the accesses inside libraries are shown too, and no long run is folded.
Witness traceOf(Walk& walk, Places& places, const Schedule& schedule, bool everything);

}  // namespace jmm::explorer
