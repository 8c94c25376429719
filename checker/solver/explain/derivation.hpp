#pragma once

// Why an edge of a derived relation holds in a concrete execution: the path that it stands for, cut
// into hops that each carry the name of one rule.
//
// A rule is a named definition that is neither a union nor a closure of others. The innermost rule that
// spans a whole hop names it, so models read best when they name each kind of edge.

#include <string>
#include <vector>

#include "checker/solver/evaluation/execution.hpp"

namespace jmm::checker {

struct Hop {
  EventId from;
  EventId to;
  std::string rule;
  std::vector<EventId> via;  ///< The events that it passes, such as a fence.
};

struct BaseEdge {
  Base base;
  EventId from;
  EventId to;
};

class Derivation {
 public:
  Derivation(const Model& model, const Evaluation& evaluation) : model_(model), evaluation_(evaluation) {}

  /// A shortest cycle, or an edge, that breaks the axiom. Empty for a negated one.
  std::vector<Hop> breachOf(const Axiom& axiom);
  /// The edges of the checker's own relations that the hops so far rest on.
  [[nodiscard]] const std::vector<BaseEdge>& grounds() const { return grounds_; }

 private:
  std::vector<Hop> derive(NodeId id, EventId a, EventId b);
  std::vector<Hop> deriveOperands(const RelationNode& node, EventId a, EventId b);
  std::vector<Hop> derivePath(NodeId edges, EventId a, EventId b);

  const Model& model_;
  const Evaluation& evaluation_;
  std::vector<BaseEdge> grounds_;
};

}  // namespace jmm::checker
