#include "checker/solver/cat/model.hpp"

#include <algorithm>

namespace jmm::checker {

NodeId Model::add(RelationNode node) {
  node.chosen |=
      std::any_of(node.operands.begin(), node.operands.end(), [&](NodeId id) { return (*this)[id].chosen; });
  nodes.push_back(std::move(node));
  return static_cast<NodeId>(nodes.size() - 1);
}

NodeId Model::add(RelationNode::Kind kind, std::vector<NodeId> operands) {
  return add({kind, std::move(operands)});
}

NodeId Model::add(Base base) {
  return add(
      {.kind = RelationNode::Kind::Base, .base = base, .chosen = base == Base::Rf || base == Base::Co});
}

void Model::nameNode(NodeId id, const std::string& text) {
  RelationNode& node = nodes[index(id)];
  if (!node.name.empty()) return;
  // Explanations look through a definition that only gathers or filters others.
  NodeId inner = id;
  while ((*this)[inner].kind == RelationNode::Kind::Intersection && (*this)[inner].name.empty())
    inner = (*this)[inner].operands[0];
  const bool filters = inner != id && !(*this)[inner].name.empty() && !(*this)[inner].isRule;
  const bool gathers =
      (node.kind == RelationNode::Kind::Union || node.kind == RelationNode::Kind::Closure) &&
      std::ranges::any_of(parts(id, true), [&](NodeId part) { return !(*this)[part].name.empty(); });
  node.name = text;
  node.isRule = !filters && !gathers;
}

void Model::require(Axiom axiom) {
  if (!axiom.negated && axiom.kind == Axiom::Kind::Irreflexive &&
      (*this)[axiom.relation].kind == RelationNode::Kind::Closure) {
    axiom.kind = Axiom::Kind::Acyclic;
  }
  // A closure has a cycle only if its operand has.
  if (axiom.kind == Axiom::Kind::Acyclic)
    axiom.relation = add(RelationNode::Kind::Union, parts(axiom.relation, true));
  axioms.push_back(std::move(axiom));
}

bool Model::onlyInterleaves() const {
  const auto isBase = [&](Base base) {
    return [this, base](NodeId id) {
      return (*this)[id].kind == RelationNode::Kind::Base && (*this)[id].base == base;
    };
  };
  const auto isFr = [&](NodeId id) { return id == fr; };
  const auto isMadeOf = [&](NodeId id, Kind kind, const auto& first, const auto& second) {
    const RelationNode& node = (*this)[id];
    return node.kind == kind && first(node.operands[0]) && second(node.operands[1]);
  };
  const auto orExternal = [&](auto test) {
    return [&, test](NodeId id) {
      return test(id) || isMadeOf(id, RelationNode::Kind::Difference, test, isBase(Base::SameThread));
    };
  };
  const auto isIntrusion = [&](NodeId id) {
    return isMadeOf(id, RelationNode::Kind::Sequence, orExternal(isFr), orExternal(isBase(Base::Co)));
  };

  bool atomic = false;
  bool ordered = false;
  for (const Axiom& axiom : axioms) {
    const auto has = [&](auto test) { return std::ranges::any_of((*this)[axiom.relation].operands, test); };
    atomic |= axiom.kind == Axiom::Kind::Empty && !axiom.negated &&
              isMadeOf(axiom.relation, RelationNode::Kind::Intersection, isBase(Base::Rmw), isIntrusion);
    ordered |= axiom.kind == Axiom::Kind::Acyclic && has(isBase(Base::Po)) && has(isBase(Base::Rf)) &&
               has(isBase(Base::Co)) && has(isFr);
  }
  return atomic && ordered;
}

std::vector<bool> Model::usedBy(std::vector<NodeId> roots) const {
  std::vector<bool> used(nodes.size());
  while (!roots.empty()) {
    const NodeId id = roots.back();
    roots.pop_back();
    if (used[index(id)]) continue;
    used[index(id)] = true;
    roots.insert(roots.end(), (*this)[id].operands.begin(), (*this)[id].operands.end());
  }
  return used;
}

std::vector<NodeId> Model::roots() const {
  std::vector<NodeId> result{fr};
  for (const Axiom& axiom : axioms) result.push_back(axiom.relation);
  for (const Axiom& flag : flags) result.push_back(flag.relation);
  for (const auto& named : {causalOrder, needsCommit, mayStayStale, race}) {
    if (named) result.push_back(*named);
  }
  return result;
}

std::vector<NodeId> Model::parts(NodeId id, bool openClosures) const {
  std::vector<NodeId> result;
  std::vector<bool> seen(nodes.size());
  for (std::vector<NodeId> pending{id}; !pending.empty();) {
    const NodeId next = pending.back();
    pending.pop_back();
    if (seen[index(next)]) continue;
    seen[index(next)] = true;
    const RelationNode& node = (*this)[next];
    if (node.kind == RelationNode::Kind::Union ||
        (openClosures && node.kind == RelationNode::Kind::Closure)) {
      pending.insert(pending.end(), node.operands.rbegin(), node.operands.rend());
    } else {
      result.push_back(next);
    }
  }
  return result;
}

}  // namespace jmm::checker
