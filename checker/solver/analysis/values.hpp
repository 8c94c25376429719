#pragma once

// The values that each term may take in any execution.
//
// A counter has no finite fixed point, but a value is derived along a chain of writes, and a chain
// passes each write once unless the value justifies itself. So the sets grow for as many rounds as
// there are writes that can feed one, and no value appears out of thin air.

#include "checker/solver/analysis/relations.hpp"
#include "core/program/value_set.hpp"

namespace jmm::checker {

enum class Derivations : std::uint8_t {
  /// Within one execution.
  Acyclic,
  /// In an execution that others justify under JLS 17.4.8: also through those, one for each committed read.
  Justified,
  /// In one of those others.
  Justifying,
  /// In either, where the final execution may go on past a cut.
  Unfinished,
  /// A read may return anything.
  Unconstrained,
};

/// By TermId.
using TermValues = std::vector<ValueSet>;

TermValues analyseValues(const Program& program, const EventGraph& graph, const Relations& relations,
                         const std::optional<Interleavings>& interleavings, Derivations derivations,
                         const Deadline& deadline);

}  // namespace jmm::checker
