#include "checker/solver/analysis/relations.hpp"

#include <algorithm>

namespace jmm::checker {

Relations::Relations(const Model& model, const EventGraph& graph, const std::vector<Link>& excludedCo,
                     const std::optional<Interleavings>& interleavings, bool prune, const Deadline& deadline)
    : model_(model),
      graph_(graph),
      deadline_(deadline),
      impliedBy_(graph.implies.inverse()),
      used_(model.usedBy(model.roots())),
      nodes_(model.nodes.size()) {
  findStaticBases();
  findCandidates(excludedCo);
  if (interleavings) {
    bases_[index(Base::Rf)].may &= interleavings->rf;
    bases_[index(Base::Co)].may &= interleavings->co;
  }
  settleChoices();
  evaluate(false);
  while (prune && dropForbidden()) {
    settleChoices();
    evaluate(true);
  }
}

void Relations::findStaticBases() {
  const std::uint32_t size = graph_.size();
  bases_.fill({Matrix(size), Matrix(size)});
  for (std::size_t base = 0; base < kListedBases; ++base) {
    for (const Link& link : graph_.links[base]) {
      bases_[base].may.add(link.from, link.to);
      if (link.condition == kTrue) bases_[base].must.add(link.from, link.to);
    }
  }
  bases_[index(Base::Po)] = {graph_.po, graph_.po};

  std::map<CellId, BitSet> accessesOf;
  std::map<TermId, BitSet> accessesAt;
  std::map<ThreadId, BitSet> eventsOf;
  for (EventId id = 0; id < size; ++id) {
    const Event& event = graph_.events[id];
    for (const CellId cell : event.cells) accessesOf[cell].add(id);
    if (!event.cells.empty()) accessesAt[event.address].add(id);
    eventsOf[event.thread()].add(id);
  }
  EdgeSets& loc = bases_[index(Base::Loc)];
  EdgeSets& sameThread = bases_[index(Base::SameThread)];
  for (EventId id = 0; id < size; ++id) {
    const Event& event = graph_.events[id];
    for (const CellId cell : event.cells) loc.may.addToRow(id, accessesOf[cell].words());
    if (!event.cells.empty()) loc.must.addToRow(id, accessesAt[event.address].words());
    sameThread.may.addToRow(id, eventsOf[event.thread()].words());
  }
  loc.must &= loc.may &= graph_.compatible;
  sameThread.must = sameThread.may &= graph_.compatible;
}

void Relations::findCandidates(const std::vector<Link>& excludedCo) {
  Matrix& rf = bases_[index(Base::Rf)].may;
  Matrix& co = bases_[index(Base::Co)].may;
  (*this)[Base::Loc].may.forEach([&](EventId a, EventId b) {
    const Event& write = graph_.events[a];
    const Event& other = graph_.events[b];
    if (a == b || !write.is(tag::kWrite) || other.is(tag::kInitial)) return;
    if (other.is(tag::kWrite)) return co.add(a, b);
    const auto written = graph_.terms.constantOf(write.value);
    if (!other.mustRead || !written || written == other.mustRead) rf.add(a, b);
  });
  for (const Link& link : excludedCo) co.remove(link.from, link.to);
}

void Relations::settleChoices() {
  EdgeSets& co = bases_[index(Base::Co)];
  co.must = (co.may & (*this)[Base::Loc].must) - co.may.inverse();

  EdgeSets& rf = bases_[index(Base::Rf)];
  const Matrix sources = rf.may.inverse();
  rf.must = Matrix(graph_.size());
  sources.forEach([&](EventId read, EventId write) {
    if (sources.rowCount(read) == 1) rf.must.add(write, read);
  });
}

Matrix Relations::mustSequence(const Matrix& first, const Matrix& second) const {
  Matrix result(graph_.size());
  if (second.empty()) return result;
  first.forEach([&](EventId a, EventId middle) {
    if (graph_.implies.has(a, middle)) return result.addToRow(a, second.row(middle));
    const auto row = result.row(a);
    for (std::size_t i = 0; i < row.size(); ++i) row[i] |= second.row(middle)[i] & impliedBy_.row(middle)[i];
  });
  return result;
}

Matrix Relations::mustClosure(Matrix edges) const {
  while (true) {
    deadline_.check();
    Matrix longer = mustSequence(edges, edges) | edges;
    if (longer == edges) return edges;
    edges = std::move(longer);
  }
}

EdgeSets Relations::boundsOf(const RelationNode& node) const {
  const std::uint32_t size = graph_.size();
  const auto operand = [&](std::size_t i) -> const EdgeSets& { return (*this)[node.operands[i]]; };
  switch (node.kind) {
    case RelationNode::Kind::Tagged: {
      Matrix members(size);
      for (EventId id = 0; id < size; ++id) {
        if (graph_.events[id].is(node.tags)) members.add(id, id);
      }
      return {members, members};
    }
    case RelationNode::Kind::Base: return (*this)[node.base];
    case RelationNode::Kind::Union: {
      EdgeSets all{Matrix(size), Matrix(size)};
      for (const NodeId part : node.operands) {
        all.may |= (*this)[part].may;
        all.must |= (*this)[part].must;
      }
      return all;
    }
    case RelationNode::Kind::Intersection:
      return {operand(0).may & operand(1).may, operand(0).must & operand(1).must};
    case RelationNode::Kind::Difference:
      return {operand(0).may - operand(1).must, operand(0).must - operand(1).may};
    case RelationNode::Kind::Sequence:
      return {operand(0).may.then(operand(1).may), mustSequence(operand(0).must, operand(1).must)};
    case RelationNode::Kind::Product:
      return {operand(0).may.product(operand(1).may), operand(0).must.product(operand(1).must)};
    case RelationNode::Kind::Inverse: return {operand(0).may.inverse(), operand(0).must.inverse()};
    case RelationNode::Kind::Closure: return {operand(0).may.closure(), mustClosure(operand(0).must)};
    case RelationNode::Kind::Domain:
      return {operand(0).may.domain(), (operand(0).must & graph_.implies).domain()};
    case RelationNode::Kind::Recursive: break;
  }
  return operand(0);
}

void Relations::evaluate(bool onlyChosen) {
  const auto clear = [&](NodeId id) { nodes_[index(id)] = {Matrix(graph_.size()), Matrix(graph_.size())}; };
  evaluateInOrder(model_, used_, clear, [&](NodeId id) {
    const RelationNode& node = model_[id];
    EdgeSets& known = nodes_[index(id)];
    if (onlyChosen && !node.chosen) return false;
    if (graph_.size() > kWordBits) deadline_.check();
    EdgeSets fresh = boundsOf(node);
    fresh.must &= fresh.may &= graph_.compatible;
    const bool changed =
        node.kind == RelationNode::Kind::Recursive && (fresh.may != known.may || fresh.must != known.must);
    known = std::move(fresh);
    return changed;
  });
}

void Relations::passDown(const RelationNode& node, const Matrix& forbidden, std::vector<Matrix>& all) const {
  const auto operand = [&](std::size_t i) -> const EdgeSets& { return (*this)[node.operands[i]]; };
  const auto forbid = [&](std::size_t i, const auto& edges) {
    if (!model_[node.operands[i]].chosen) return;
    Matrix& known = all[index(node.operands[i])];
    known = known.size() == 0 ? edges() : edges() | known;
  };
  switch (node.kind) {
    case RelationNode::Kind::Union:
      for (std::size_t i = 0; i < node.operands.size(); ++i) forbid(i, [&] { return forbidden; });
      break;
    case RelationNode::Kind::Intersection:
      forbid(0, [&] { return forbidden & operand(1).must; });
      forbid(1, [&] { return forbidden & operand(0).must; });
      break;
    case RelationNode::Kind::Difference: forbid(0, [&] { return forbidden - operand(1).may; }); break;
    case RelationNode::Kind::Sequence:
      forbid(0, [&] { return mustSequence(forbidden, operand(1).must.inverse()); });
      forbid(1, [&] { return mustSequence(operand(0).must.inverse(), forbidden); });
      break;
    case RelationNode::Kind::Inverse: forbid(0, [&] { return forbidden.inverse(); }); break;
    case RelationNode::Kind::Closure: forbid(0, [&] { return forbidden; }); break;
    default: break;
  }
}

bool Relations::dropForbidden() {
  const Matrix identity = Matrix::identity(graph_.size());
  std::vector<Matrix> forbidden(model_.nodes.size());
  for (const Axiom& axiom : model_.axioms) {
    if (axiom.negated || !model_[axiom.relation].chosen) continue;
    const EdgeSets& edges = (*this)[axiom.relation];
    Matrix own = axiom.kind == Axiom::Kind::Empty ? edges.may : identity;
    if (axiom.kind == Axiom::Kind::Acyclic) own |= mustClosure(edges.must).inverse();
    Matrix& known = forbidden[index(axiom.relation)];
    known = known.size() == 0 ? own : own | known;
  }

  bool dropped = false;
  for (std::size_t i = model_.nodes.size(); i-- > 0;) {
    if (forbidden[i].size() == 0) continue;
    const Matrix edges = std::move(forbidden[i]) & nodes_[i].may;
    if (edges.empty()) continue;
    if (graph_.size() > kWordBits) deadline_.check();
    const RelationNode& node = model_.nodes[i];
    if (node.kind == RelationNode::Kind::Base) {
      bases_[index(node.base)].may -= edges;
      dropped = true;
    } else {
      passDown(node, edges, forbidden);
    }
  }
  return dropped;
}

}  // namespace jmm::checker
