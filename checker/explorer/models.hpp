#pragma once

// One program under several models. The interleavings come first: what they show counts for every model, and
// if they have no race they are all there is. Otherwise the envelope is searched, and what it adds is put to
// the solver.

#include <optional>

#include "checker/explorer/explorer.hpp"
#include "checker/explorer/findings.hpp"
#include "checker/explorer/places.hpp"

namespace jmm::explorer {

struct ModelResults {
  std::vector<ModelResult> models;  ///< Those of Options::models, with no verdict yet.
  bool neverEnds = false;
  bool isSequentialComplete = false;
};

/// From the walk's first state. `judge` gives the outcome of the state that the walk is in; see
/// Findings::Rules. The walk may be used again. Throws InputError if the program cannot be run and no
/// violation was found before.
ModelResults searchModels(Walk& walk, Places& places, const Findings::Judge& judge, const Options& options);

}  // namespace jmm::explorer
