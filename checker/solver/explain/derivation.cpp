#include "checker/solver/explain/derivation.hpp"

#include <algorithm>
#include <map>

namespace jmm::checker {
namespace {

void append(std::vector<Hop>& hops, const std::vector<Hop>& more) {
  hops.insert(hops.end(), more.begin(), more.end());
}

std::string phraseFor(const std::string& name) {
  static const std::map<std::string, std::string> kPhrases{
      {"po", "program order"},
      {"po-loc", "program order on one variable"},
      {"rf", "is read by"},
      {"rfe", "is read by"},
      {"rfi", "is read by"},
      {"co", "is overwritten by"},
      {"coe", "is overwritten by"},
      {"coi", "is overwritten by"},
      {"fr", "reads a value older than"},
      {"fre", "reads a value older than"},
      {"fri", "reads a value older than"},
      {"addr", "address dependency"},
      {"data", "data dependency"},
      {"ctrl", "control dependency"},
      {"rmw", "one atomic step"},
      {"seen", "reads from"},
  };
  if (const auto known = kPhrases.find(name); known != kPhrases.end()) return known->second;
  std::string phrase = name;
  std::ranges::replace(phrase, '-', ' ');
  return phrase;
}

}  // namespace

std::vector<Hop> Derivation::derivePath(NodeId edges, EventId a, EventId b) {
  const std::vector<EventId> events = evaluation_[edges].path(a, b);
  std::vector<Hop> hops;
  for (std::size_t i = 1; i < events.size(); ++i) append(hops, derive(edges, events[i - 1], events[i]));
  return hops;
}

std::vector<Hop> Derivation::deriveOperands(const RelationNode& node, EventId a, EventId b) {
  switch (node.kind) {
    case RelationNode::Kind::Base:
      grounds_.push_back({node.base, a, b});
      return {{a, b, phraseFor(node.name)}};
    case RelationNode::Kind::Union:
      return derive(
          *std::ranges::find_if(node.operands, [&](NodeId part) { return evaluation_[part].has(a, b); }), a,
          b);
    case RelationNode::Kind::Intersection: {
      // One side is the edge, and the other only says which of those count.
      const bool second = model_[node.operands[1]].chosen && !model_[node.operands[0]].chosen;
      const std::vector<Hop> hops = derive(node.operands[second ? 1 : 0], a, b);
      const std::vector<Hop> filter = derive(node.operands[second ? 0 : 1], a, b);
      return hops.empty() ? filter : hops;
    }
    case RelationNode::Kind::Difference: return derive(node.operands[0], a, b);
    case RelationNode::Kind::Sequence: {
      const Matrix& first = evaluation_[node.operands[0]];
      const Matrix& second = evaluation_[node.operands[1]];
      EventId middle = first.has(a, a) && second.has(a, b) ? a : first.has(a, b) && second.has(b, b) ? b : 0;
      while (!first.has(a, middle) || !second.has(middle, b)) ++middle;
      std::vector<Hop> hops = derive(node.operands[0], a, middle);
      append(hops, derive(node.operands[1], middle, b));
      return hops;
    }
    case RelationNode::Kind::Inverse: {
      const std::vector<Hop> forward = derive(node.operands[0], b, a);
      if (forward.empty()) return {};
      return {
          {a, b, forward[0].rule == phraseFor("rf") ? "reads from" : "the reverse of " + forward[0].rule}};
    }
    case RelationNode::Kind::Closure: return derivePath(node.operands[0], a, b);
    case RelationNode::Kind::Recursive: return {{a, b, phraseFor(node.name)}};
    default: return {};
  }
}

std::vector<Hop> Derivation::derive(NodeId id, EventId a, EventId b) {
  const RelationNode& node = model_[id];
  std::vector<Hop> hops = deriveOperands(node, a, b);
  if (hops.empty() && a != b && !node.name.empty()) return {{a, b, phraseFor(node.name)}};
  if (hops.empty() || !node.isRule) return hops;
  Hop whole{a, b, phraseFor(node.name)};
  for (const Hop& hop : hops) {
    whole.via.insert(whole.via.end(), hop.via.begin(), hop.via.end());
    if (hop.to != b) whole.via.push_back(hop.to);
  }
  return {whole};
}

std::vector<Hop> Derivation::breachOf(const Axiom& axiom) {
  const Matrix& edges = evaluation_[axiom.relation];
  std::vector<EventId> best;
  edges.forEach([&](EventId a, EventId b) {
    if (best.empty() && (axiom.kind == Axiom::Kind::Empty || a == b)) best = {a, b};
  });
  for (EventId id = 0; axiom.kind == Axiom::Kind::Acyclic && id < edges.size(); ++id) {
    const std::vector<EventId> cycle = edges.path(id, id);
    if (!cycle.empty() && (best.empty() || cycle.size() < best.size())) best = cycle;
  }
  if (best.empty() || axiom.negated) return {};

  std::vector<Hop> hops;
  for (std::size_t i = 1; i < best.size(); ++i) append(hops, derive(axiom.relation, best[i - 1], best[i]));
  if (best.front() != best.back() && !hops.empty())
    hops.push_back({best.back(), best.front(), "must follow with nothing between"});
  return hops;
}

}  // namespace jmm::checker
