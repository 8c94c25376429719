#pragma once

#include <optional>
#include <vector>

#include "checker/solver/search/findings.hpp"
#include "core/program/outcome_reader.hpp"
#include "core/result/witness.hpp"

namespace jmm::checker {

/// An execution with one of these outcomes, rechecked by the concrete evaluator. No other has a subset
/// of its events, nor with those a subset of its reorderings, unless finding that takes too long.
/// Returns it with the outcome's place in the list. Throws LimitReached.
std::optional<std::pair<Witness, std::size_t>> findWitness(const Job& job, const Model& model,
                                                           const std::vector<RawOutcome>& outcomes);

}  // namespace jmm::checker
