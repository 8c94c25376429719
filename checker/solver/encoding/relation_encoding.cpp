#include "checker/solver/encoding/relation_encoding.hpp"

#include <algorithm>

#include "checker/solver/encoding/execution_encoding.hpp"

namespace jmm::checker {

RelationEncoding::RelationEncoding(ExecutionEncoding& execution)
    : execution_(execution),
      formula_(execution.formula()),
      graph_(execution.graph()),
      model_(execution.model()),
      relations_(execution.relations()) {}

Lit RelationEncoding::edge(NodeId node, EventId a, EventId b) {
  if (!relations_[node].may.has(a, b)) return kNever;
  if (relations_[node].must.has(a, b)) return kAlways;
  const RelationNode& definition = model_[node];
  if (definition.kind == RelationNode::Kind::Base) return execution_.edge(definition.base, a, b);
  if (definition.kind == RelationNode::Kind::Inverse) return edge(definition.operands[0], b, a);

  const std::uint64_t key = (index(node) * graph_.size() + a) * graph_.size() + b;
  if (const auto known = edges_.find(key); known != edges_.end()) return known->second;
  if (edges_.size() % 256 == 255) execution_.analysis().options().deadline.check();
  if (definition.kind != RelationNode::Kind::Recursive) return edges_[key] = encode(node, a, b);

  const Lit unknown = edges_[key] = formula_.input();
  recursionVariables_.insert(unknown);
  const Lit body = edge(definition.operands[0], a, b);
  formula_.require({~unknown, body});
  formula_.require({unknown, ~body});
  return unknown;
}

Lit RelationEncoding::presentEdge(NodeId node, EventId a, EventId b) {
  return formula_.all({execution_.runs(a), execution_.runs(b), edge(node, a, b)});
}

Lit RelationEncoding::runsBetween(EventId a, EventId middle, EventId b) {
  return graph_.implies.has(a, middle) || graph_.implies.has(b, middle) ? kAlways : execution_.runs(middle);
}

Lit RelationEncoding::encode(NodeId id, EventId a, EventId b) {
  const RelationNode& node = model_[id];
  const auto operand = [&](std::size_t i, EventId from, EventId to) {
    return edge(node.operands[i], from, to);
  };
  Lits ways;
  switch (node.kind) {
    case RelationNode::Kind::Intersection: return formula_.both(operand(0, a, b), operand(1, a, b));
    case RelationNode::Kind::Difference: return formula_.both(operand(0, a, b), ~operand(1, a, b));
    case RelationNode::Kind::Product: return formula_.both(operand(0, a, a), operand(1, b, b));
    case RelationNode::Kind::Closure: return path(id, a, b);
    case RelationNode::Kind::Union:
      for (const NodeId part : node.operands) ways.push_back(edge(part, a, b));
      break;
    case RelationNode::Kind::Sequence:
      forEachBit(relations_[node.operands[0]].may.row(a), [&](EventId middle) {
        if (!relations_[node.operands[1]].may.has(middle, b)) return;
        ways.push_back(
            formula_.all({operand(0, a, middle), runsBetween(a, middle, b), operand(1, middle, b)}));
      });
      break;
    case RelationNode::Kind::Domain:
      forEachBit(relations_[node.operands[0]].may.row(a), [&](EventId target) {
        ways.push_back(formula_.both(runsBetween(a, target, a), operand(0, a, target)));
      });
      break;
    default: throw InternalError("a relation that is known statically has no encoding");
  }
  return formula_.any(std::move(ways));
}

/// A closure is not spelled out in clauses. The solver follows its graph instead.
Lit RelationEncoding::path(NodeId closure, EventId a, EventId b) {
  if (!graphs_.contains(closure)) {
    const Matrix& certain = relations_[closure].must;
    const std::size_t graph = graphs_[closure] = formula_.addGraph(execution_.presence(), certain);
    for (const NodeId part : model_.parts(closure, true)) {
      (relations_[part].may - certain).forEach([&](EventId from, EventId to) {
        if (const Lit holds = edge(part, from, to); holds != kNever)
          formula_.addEdge(graph, {from, to, holds});
      });
    }
  }
  return formula_.path(graphs_.at(closure), a, b);
}

void RelationEncoding::requireAcyclic(
    const EdgeSets& all,
    const std::vector<std::pair<const Matrix*, std::function<Lit(EventId, EventId)>>>& parts) {
  const Matrix certain = relations_.mustClosure(all.must);
  const Matrix onCycle = all.may.closure().inverse();
  Graph acyclic{execution_.presence(), certain & onCycle};
  for (const auto& part : parts) {
    ((*part.first & onCycle) - certain).forEach([&](EventId a, EventId b) {
      const Lit holds = part.second(a, b);
      if (a == b || certain.has(b, a)) {
        formula_.require({~execution_.runs(a), ~execution_.runs(b), ~holds});
      } else if (holds != kNever) {
        acyclic.edges.push_back({a, b, holds});
      }
    });
  }
  formula_.require(std::move(acyclic));
}

void RelationEncoding::require(const Axiom& axiom) {
  if (axiom.kind != Axiom::Kind::Acyclic) return formula_.require({satisfies(axiom)});
  std::vector<std::pair<const Matrix*, std::function<Lit(EventId, EventId)>>> parts;
  for (const NodeId part : model_[axiom.relation].operands) {
    parts.emplace_back(&relations_[part].may,
                       [this, part](EventId a, EventId b) { return edge(part, a, b); });
  }
  requireAcyclic(relations_[axiom.relation], parts);
}

Lit RelationEncoding::satisfies(const Axiom& axiom) {
  Lits breaches;
  relations_[axiom.relation].may.forEach([&](EventId a, EventId b) {
    if (a == b || axiom.kind == Axiom::Kind::Empty) breaches.push_back(presentEdge(axiom.relation, a, b));
  });
  const Lit broken = formula_.any(std::move(breaches));
  return axiom.negated ? broken : ~broken;
}

void RelationEncoding::requireCoherenceOrder() {
  const EdgeSets& co = relations_[Base::Co];
  requireAcyclic(co, {{&co.may, [this](EventId a, EventId b) { return execution_.edge(Base::Co, a, b); }}});
}

void RelationEncoding::requireModel() {
  bool ordersCo = false;
  for (const Axiom& axiom : model_.axioms) {
    require(axiom);
    if (axiom.kind != Axiom::Kind::Acyclic) continue;
    for (const NodeId part : model_[axiom.relation].operands)
      ordersCo |= model_[part].kind == RelationNode::Kind::Base && model_[part].base == Base::Co;
  }
  if (!ordersCo) requireCoherenceOrder();
}

/// There is a cycle if some events each have an edge to another of them.
void RelationEncoding::requireCycle(const std::vector<NodeId>& parts) {
  Matrix may(graph_.size());
  for (const NodeId part : parts) may |= relations_[part].may;
  const Matrix reach = may.closure();
  Lits members;
  for (EventId id = 0; id < graph_.size(); ++id)
    members.push_back(reach.has(id, id) ? formula_.input() : kNever);
  formula_.require(members);
  for (EventId a = 0; a < graph_.size(); ++a) {
    if (members[a] == kNever) continue;
    Lits successors{~members[a]};
    forEachBit(may.row(a), [&](EventId b) {
      for (const NodeId part : parts)
        successors.push_back(formula_.both(members[b], presentEdge(part, a, b)));
    });
    formula_.require(std::move(successors));
  }
}

}  // namespace jmm::checker
