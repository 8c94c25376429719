#pragma once

// One concrete execution, and a model run on it with plain bit matrices. This shares neither the may
// and must sets nor the encoding of derived relations with the search, and so rechecks both.

#include <array>
#include <vector>

#include "checker/solver/cat/model.hpp"
#include "checker/solver/events/event_graph.hpp"

namespace jmm::checker {

struct Execution {
  Matrix events;              ///< Those that run.
  std::vector<CellId> cells;  ///< By event, for accesses.
  std::vector<Value> values;  ///< By event, for accesses.
  std::array<Matrix, kBases> bases;
  std::vector<Stop> stops;

  [[nodiscard]] bool runs(EventId event) const { return events.has(event, event); }
  const Matrix& operator[](Base base) const { return bases[index(base)]; }
};

class Evaluation {
 public:
  Evaluation(const Model& model, const EventGraph& graph, const Execution& execution);

  const Matrix& operator[](NodeId node) const { return nodes_[index(node)]; }
  [[nodiscard]] bool satisfies(const Axiom& axiom) const;
  /// Whether all axioms hold, co is a total order on each cell, and each read returns what its one write
  /// wrote.
  [[nodiscard]] bool consistent() const;

 private:
  [[nodiscard]] Matrix evaluate(const RelationNode& node) const;

  const Model& model_;
  const EventGraph& graph_;
  const Execution& execution_;
  std::vector<Matrix> nodes_;
};

}  // namespace jmm::checker
