#include "checker/solver/evaluation/execution.hpp"

#include <algorithm>

namespace jmm::checker {

Evaluation::Evaluation(const Model& model, const EventGraph& graph, const Execution& execution)
    : model_(model), graph_(graph), execution_(execution), nodes_(model.nodes.size()) {
  const auto clear = [&](NodeId id) { nodes_[index(id)] = Matrix(graph.size()); };
  evaluateInOrder(model, model.usedBy(model.roots()), clear, [&](NodeId id) {
    Matrix fresh = evaluate(model[id]);
    std::swap(fresh, nodes_[index(id)]);
    return fresh != nodes_[index(id)];
  });
}

Matrix Evaluation::evaluate(const RelationNode& node) const {
  const auto operand = [&](std::size_t i) -> const Matrix& { return (*this)[node.operands[i]]; };
  Matrix result(graph_.size());
  switch (node.kind) {
    case RelationNode::Kind::Tagged:
      for (EventId id = 0; id < graph_.size(); ++id) {
        if (execution_.runs(id) && graph_.events[id].is(node.tags)) result.add(id, id);
      }
      return result;
    case RelationNode::Kind::Base: return execution_[node.base];
    case RelationNode::Kind::Intersection: return operand(0) & operand(1);
    case RelationNode::Kind::Difference: return operand(0) - operand(1);
    case RelationNode::Kind::Sequence: return operand(0).then(operand(1));
    case RelationNode::Kind::Product: return operand(0).product(operand(1));
    case RelationNode::Kind::Inverse: return operand(0).inverse();
    case RelationNode::Kind::Closure: return operand(0).closure();
    case RelationNode::Kind::Domain: return operand(0).domain();
    case RelationNode::Kind::Union:
    case RelationNode::Kind::Recursive: break;
  }
  for (const NodeId part : node.operands) result |= (*this)[part];
  return result;
}

bool Evaluation::satisfies(const Axiom& axiom) const {
  const Matrix& edges = (*this)[axiom.relation];
  switch (axiom.kind) {
    case Axiom::Kind::Acyclic: return !edges.closure().reflexiveSomewhere();
    case Axiom::Kind::Irreflexive: return edges.reflexiveSomewhere() == axiom.negated;
    case Axiom::Kind::Empty: break;
  }
  return edges.empty() != axiom.negated;
}

bool Evaluation::consistent() const {
  const Matrix& co = execution_[Base::Co];
  const Matrix sources = execution_[Base::Rf].inverse();
  bool wellFormed = !co.closure().reflexiveSomewhere() && ((co | sources) - execution_[Base::Loc]).empty();
  execution_[Base::Loc].forEach([&](EventId a, EventId b) {
    if (a == b && graph_.events[a].is(tag::kRead)) wellFormed &= sources.rowCount(a) == 1;
    if (a < b && graph_.events[a].is(tag::kWrite) && graph_.events[b].is(tag::kWrite))
      wellFormed &= co.has(a, b) || co.has(b, a);
  });
  sources.forEach([&](EventId read, EventId write) {
    wellFormed &= execution_.values[read] == execution_.values[write];
  });
  return wellFormed &&
         std::ranges::all_of(model_.axioms, [&](const Axiom& axiom) { return satisfies(axiom); });
}

}  // namespace jmm::checker
