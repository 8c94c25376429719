#pragma once

#include "core/result/witness.hpp"

namespace jmm::explorer {

/// Gives the steps of a replay the shape of a Witness: initial values first, each with its place in its
/// thread. With `folds`, a long run of the same lines in one thread keeps only its first and its last round.
void finishSteps(Witness& witness, bool folds);

}  // namespace jmm::explorer
