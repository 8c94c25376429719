#pragma once

// Which edges each relation of a model may hold, and which it must, in any execution of a program.
// Both speak only of executions in which the edge's two events run.
//
// The axioms are then read backwards: an rf or co edge that would break one together with edges
// that must hold is dropped. This is the only source of knowledge such as coherence, so a model that
// lacks an axiom gets none of its short cuts.

#include <vector>

#include "checker/solver/analysis/interleavings.hpp"
#include "checker/solver/cat/model.hpp"
#include "checker/solver/events/event_graph.hpp"
#include "core/result/errors.hpp"

namespace jmm::checker {

struct EdgeSets {
  Matrix may;
  Matrix must;
};

class Relations {
 public:
  /// `excludedCo` holds coherence edges that the caller rules out itself.
  Relations(const Model& model, const EventGraph& graph, const std::vector<Link>& excludedCo,
            const std::optional<Interleavings>& interleavings, bool prune, const Deadline& deadline);

  const EdgeSets& operator[](NodeId node) const { return nodes_[index(node)]; }
  const EdgeSets& operator[](Base base) const { return bases_[index(base)]; }

  /// The edges that must hold in `first; second`, and in `edges+`.
  [[nodiscard]] Matrix mustSequence(const Matrix& first, const Matrix& second) const;
  [[nodiscard]] Matrix mustClosure(Matrix edges) const;

 private:
  void findStaticBases();
  void findCandidates(const std::vector<Link>& excludedCo);
  void settleChoices();
  void evaluate(bool onlyChosen);
  [[nodiscard]] EdgeSets boundsOf(const RelationNode& node) const;
  bool dropForbidden();
  void passDown(const RelationNode& node, const Matrix& forbidden, std::vector<Matrix>& all) const;

  const Model& model_;
  const EventGraph& graph_;
  Deadline deadline_;
  Matrix impliedBy_;
  std::vector<bool> used_;
  std::array<EdgeSets, kBases> bases_;
  std::vector<EdgeSets> nodes_;
};

}  // namespace jmm::checker
