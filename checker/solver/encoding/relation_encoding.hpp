#pragma once

// A model's relations over one encoded execution. An edge's literal is made when first asked for, and
// says whether the edge holds given that its two events run.

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "checker/solver/analysis/relations.hpp"
#include "checker/solver/smt/formula.hpp"

namespace jmm::checker {

class ExecutionEncoding;

class RelationEncoding {
 public:
  explicit RelationEncoding(ExecutionEncoding& execution);

  Lit edge(NodeId node, EventId a, EventId b);
  /// Whether both events run and the edge holds.
  Lit presentEdge(NodeId node, EventId a, EventId b);

  /// Requires every axiom of the model, and that co is an order.
  void requireModel();
  void require(const Axiom& axiom);
  void requireCoherenceOrder();
  /// For an axiom that is not Acyclic.
  Lit satisfies(const Axiom& axiom);
  /// Requires that the union of `parts` has a cycle.
  void requireCycle(const std::vector<NodeId>& parts);

  /// Whether a `let rec` was encoded. Its equations may have larger solutions than the least, so each
  /// solution of the formula then needs a concrete check.
  [[nodiscard]] bool approximate() const { return !recursionVariables_.empty(); }
  [[nodiscard]] bool isRecursionVariable(Lit input) const { return recursionVariables_.contains(input); }

 private:
  Lit encode(NodeId id, EventId a, EventId b);
  /// Whether `middle` runs, given that `a` and `b` do.
  Lit runsBetween(EventId a, EventId middle, EventId b);
  Lit path(NodeId closure, EventId a, EventId b);
  void requireAcyclic(
      const EdgeSets& all,
      const std::vector<std::pair<const Matrix*, std::function<Lit(EventId, EventId)>>>& parts);

  ExecutionEncoding& execution_;
  Formula& formula_;
  const EventGraph& graph_;
  const Model& model_;
  const Relations& relations_;
  std::unordered_map<std::uint64_t, Lit> edges_;
  std::map<NodeId, std::size_t> graphs_;  ///< For closures.
  std::set<Lit> recursionVariables_;
};

}  // namespace jmm::checker
