#pragma once

// The operators of the cat language, which check that sets and relations are not mixed up.

#include <vector>

#include "checker/solver/cat/model.hpp"

namespace jmm::checker {

/// A set or a relation. `0`, `{}` and a name that `let rec` is still defining may be either.
struct Expression {
  enum class Sort : std::uint8_t { Set, Relation, Either };

  NodeId node;
  Sort sort;
};

/// Builds nodes, and throws InputError at `span` for operands of the wrong sort.
class Algebra {
 public:
  Algebra(Model& model, const Span& span) : model_(model), span_(span) {}

  Expression empty();
  /// Union, Intersection or Difference, of sets or of relations.
  Expression combine(RelationNode::Kind kind, const std::vector<Expression>& operands);
  Expression sequence(Expression first, Expression second);
  Expression product(Expression sources, Expression targets);
  Expression identity(Expression set);
  Expression complement(Expression operand);
  Expression inverse(Expression relation);
  Expression closure(Expression relation);
  Expression optional(Expression relation);
  Expression domain(Expression relation);
  NodeId asRelation(Expression operand);

  /// Gives the Recursive nodes `members` their `bodies`, and returns what each then stands for.
  std::vector<Expression> closeRecursion(const std::vector<NodeId>& members,
                                         const std::vector<Expression>& bodies);

 private:
  Expression make(RelationNode::Kind kind, std::vector<NodeId> operands, Expression::Sort sort);
  Expression everything(Expression::Sort sort);
  NodeId asSet(Expression operand);
  std::optional<Expression> asClosure(NodeId member, NodeId body);

  Model& model_;
  Span span_;
};

}  // namespace jmm::checker
