#include "checker/encoding/relation_encoding.hpp"

#include <algorithm>

#include "checker/encoding/execution_encoding.hpp"

namespace jmm::checker {

using Kind = Node::Kind;

RelationEncoding::RelationEncoding(ExecutionEncoding& execution)
    : execution_(execution),
      formula_(execution.formula()),
      graph_(execution.graph()),
      model_(execution.model()),
      relations_(execution.relations()) {}

Lit RelationEncoding::edge(NodeId node, EventId a, EventId b) {
  if (!relations_[node].may.has(a, b)) return kNever;
  if (relations_[node].must.has(a, b)) return kAlways;
  const Node& definition = model_[node];
  if (definition.kind == Kind::Base) return execution_.edge(definition.base, a, b);
  if (definition.kind == Kind::Inverse) return edge(definition.operands[0], b, a);

  const std::uint64_t key = (index(node) * graph_.size() + a) * graph_.size() + b;
  if (const auto known = edges_.find(key); known != edges_.end()) return known->second;
  if (edges_.size() % 256 == 255) execution_.analysis().options().deadline.check();
  if (definition.kind != Kind::Recursive) return edges_[key] = encode(node, a, b);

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
  const Node& node = model_[id];
  const auto operand = [&](std::size_t i, EventId from, EventId to) {
    return edge(node.operands[i], from, to);
  };
  Lits ways;
  switch (node.kind) {
    case Kind::Intersection: return formula_.both(operand(0, a, b), operand(1, a, b));
    case Kind::Difference: return formula_.both(operand(0, a, b), ~operand(1, a, b));
    case Kind::Product: return formula_.both(operand(0, a, a), operand(1, b, b));
    case Kind::Closure: return path(id, a, b);
    case Kind::Union:
      for (const NodeId part : node.operands) ways.push_back(edge(part, a, b));
      break;
    case Kind::Sequence:
      forEachBit(relations_[node.operands[0]].may.row(a), [&](EventId middle) {
        if (!relations_[node.operands[1]].may.has(middle, b)) return;
        ways.push_back(
            formula_.all({operand(0, a, middle), runsBetween(a, middle, b), operand(1, middle, b)}));
      });
      break;
    case Kind::Domain:
      forEachBit(relations_[node.operands[0]].may.row(a), [&](EventId target) {
        ways.push_back(formula_.both(runsBetween(a, target, a), operand(0, a, target)));
      });
      break;
    default: throw InternalError("a relation that is known statically has no encoding");
  }
  return formula_.any(std::move(ways));
}

// A closure is encoded exactly, by Floyd and Warshall's elimination. Only pivots are eliminated: an event
// all of whose edges must hold, and whose neighbours must be related anyway, is on no shortest path.

Lit RelationEncoding::step(NodeId closure, EventId a, EventId b) {
  return relations_[closure].must.has(a, b) ? kAlways : edge(model_[closure].operands[0], a, b);
}

RelationEncoding::Pivots& RelationEncoding::pivotsOf(NodeId closure) {
  if (const auto known = pivots_.find(closure); known != pivots_.end()) return known->second;
  const Matrix& must = relations_[closure].must;
  const Matrix uncertain = relations_[model_[closure].operands[0]].may - must;
  const Matrix steps = uncertain | must;
  const Matrix ends = (uncertain | uncertain.inverse()).domain();
  const Matrix unrelated = graph_.compatible - must;
  const Matrix bridges = must.inverse().then(unrelated) & must;
  const Matrix entered = steps.inverse().domain();

  Pivots pivots;
  for (EventId id = 0; id < graph_.size(); ++id) {
    if (entered.has(id, id) && steps.rowCount(id) > 0 && (ends.has(id, id) || bridges.rowCount(id) > 0))
      pivots.events.push_back(id);
  }
  const std::size_t count = pivots.events.size();
  for (const EventId a : pivots.events) {
    for (const EventId b : pivots.events) pivots.paths.push_back(step(closure, a, b));
  }
  for (std::size_t k = 0; k < count; ++k) {
    execution_.analysis().options().deadline.check();
    for (std::size_t i = 0; i < count; ++i) {
      const Lit first = pivots.paths[i * count + k];
      for (std::size_t j = 0; first != kNever && i != k && j < count; ++j) {
        Lit& known = pivots.paths[i * count + j];
        const Lit second = pivots.paths[k * count + j];
        if (j == k || known == kAlways || second == kNever ||
            !graph_.compatible.has(pivots.events[i], pivots.events[j]))
          continue;
        known = formula_.either(
            known,
            formula_.all({first, runsBetween(pivots.events[i], pivots.events[k], pivots.events[j]), second}));
      }
    }
  }
  return pivots_.try_emplace(closure, std::move(pivots)).first->second;
}

Lit RelationEncoding::onwardFrom(NodeId closure, std::size_t pivot, EventId b) {
  Pivots& pivots = pivotsOf(closure);
  const EventId from = pivots.events[pivot];
  if (!relations_[closure].may.has(from, b)) return kNever;
  if (relations_[closure].must.has(from, b)) return kAlways;
  const std::size_t count = pivots.events.size();
  if (const auto at = std::ranges::lower_bound(pivots.events, b); at != pivots.events.end() && *at == b) {
    return pivots.paths[pivot * count + static_cast<std::size_t>(at - pivots.events.begin())];
  }
  const std::uint64_t key = pivot * graph_.size() + b;
  if (const auto known = pivots.onward.find(key); known != pivots.onward.end()) return known->second;
  Lits ways{step(closure, from, b)};
  for (std::size_t last = 0; last < count; ++last) {
    const Lit reached = pivots.paths[pivot * count + last];
    if (reached == kNever || last == pivot) continue;
    ways.push_back(formula_.all(
        {reached, runsBetween(from, pivots.events[last], b), step(closure, pivots.events[last], b)}));
  }
  return pivots.onward[key] = formula_.any(std::move(ways));
}

Lit RelationEncoding::path(NodeId closure, EventId a, EventId b) {
  const std::vector<EventId>& events = pivotsOf(closure).events;
  if (const auto at = std::ranges::lower_bound(events, a); at != events.end() && *at == a) {
    return onwardFrom(closure, static_cast<std::size_t>(at - events.begin()), b);
  }
  Lits ways{step(closure, a, b)};
  for (std::size_t first = 0; first < events.size(); ++first) {
    const Lit reached = step(closure, a, events[first]);
    if (reached != kNever)
      ways.push_back(
          formula_.all({reached, runsBetween(a, events[first], b), onwardFrom(closure, first, b)}));
  }
  return formula_.any(std::move(ways));
}

void RelationEncoding::requireAcyclic(
    const EdgeSets& all,
    const std::vector<std::pair<const Matrix*, std::function<Lit(EventId, EventId)>>>& parts) {
  const Matrix certain = relations_.mustClosure(all.must);
  const Matrix onCycle = all.may.closure().inverse();
  AcyclicGraph acyclic{{}, certain & onCycle};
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
  for (EventId id = 0; id < graph_.size(); ++id) acyclic.present.push_back(execution_.runs(id));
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
      ordersCo |= model_[part].kind == Kind::Base && model_[part].base == Base::Co;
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
