#include "checker/solver/cat/algebra.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/result/errors.hpp"

namespace jmm::checker {
namespace {

using Kind = RelationNode::Kind;
using Sort = Expression::Sort;

constexpr std::size_t kMaxNodes = 10'000;

}  // namespace

Expression Algebra::make(Kind kind, std::vector<NodeId> operands, Sort sort) {
  if (model_.nodes.size() >= kMaxNodes) {
    throw InputError(span_, fmt::format("the model is larger than the limit of {} operators", kMaxNodes));
  }
  return {model_.add({.kind = kind, .operands = std::move(operands), .isSet = sort == Sort::Set}), sort};
}

Expression Algebra::everything(Sort sort) {
  const Expression all = make(Kind::Tagged, {}, sort);
  model_.nodes.back().tags = tag::kAny;
  return all;
}

NodeId Algebra::asRelation(Expression operand) {
  if (operand.sort == Sort::Set)
    throw InputError(span_, "this needs a relation, not a set; [S] makes one of S");
  return operand.node;
}

NodeId Algebra::asSet(Expression operand) {
  if (operand.sort == Sort::Relation) throw InputError(span_, "this needs a set of events, not a relation");
  return operand.node;
}

Expression Algebra::empty() { return make(Kind::Union, {}, Sort::Either); }

Expression Algebra::combine(Kind kind, const std::vector<Expression>& operands) {
  Sort sort = Sort::Either;
  std::vector<NodeId> nodes;
  for (const Expression& operand : operands) {
    if (sort == Sort::Either) sort = operand.sort;
    if (operand.sort != sort && operand.sort != Sort::Either)
      throw InputError(span_, "this mixes a set and a relation");
    nodes.push_back(operand.node);
  }
  return make(kind, std::move(nodes), sort);
}

Expression Algebra::sequence(Expression first, Expression second) {
  return make(Kind::Sequence, {asRelation(first), asRelation(second)}, Sort::Relation);
}

Expression Algebra::product(Expression sources, Expression targets) {
  return make(Kind::Product, {asSet(sources), asSet(targets)}, Sort::Relation);
}

Expression Algebra::identity(Expression set) { return {asSet(set), Sort::Relation}; }

Expression Algebra::complement(Expression operand) {
  const Expression all = everything(Sort::Set);
  return combine(Kind::Difference, {operand.sort == Sort::Set ? all : product(all, all), operand});
}

Expression Algebra::inverse(Expression relation) {
  return make(Kind::Inverse, {asRelation(relation)}, Sort::Relation);
}

Expression Algebra::closure(Expression relation) {
  return make(Kind::Closure, {asRelation(relation)}, Sort::Relation);
}

Expression Algebra::optional(Expression relation) {
  return make(Kind::Union, {everything(Sort::Relation).node, asRelation(relation)}, Sort::Relation);
}

Expression Algebra::domain(Expression relation) {
  return make(Kind::Domain, {asRelation(relation)}, Sort::Set);
}

/// `let rec r = a | b | r; r` is `(a | b)+`, which has an exact encoding and a cheap acyclicity check.
std::optional<Expression> Algebra::asClosure(NodeId member, NodeId body) {
  std::vector<NodeId> steps = model_.parts(body);
  const auto doubled = std::erase_if(steps, [&](NodeId part) {
    return model_[part].kind == Kind::Sequence && model_[part].operands == std::vector{member, member};
  });
  if (doubled == 0 || model_.usedBy(steps)[index(member)]) return std::nullopt;
  return closure(make(Kind::Union, steps, Sort::Relation));
}

std::vector<Expression> Algebra::closeRecursion(const std::vector<NodeId>& members,
                                                const std::vector<Expression>& bodies) {
  const auto end = static_cast<std::uint32_t>(model_.nodes.size());
  for (const NodeId member : members) model_.nodes[index(member)].groupEnd = end;
  if (members.size() == 1) {
    if (const auto closed = asClosure(members[0], bodies[0].node)) return {*closed};
  }

  // Only a monotone definition has a least solution: a member may be subtracted an even number of times.
  constexpr unsigned kPositive = 1;
  constexpr unsigned kNegative = 2;
  std::vector<unsigned> polarity(end);
  for (const Expression& body : bodies) polarity[index(body.node)] = kPositive;
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t i = end; i-- > index(members.front());) {
      const RelationNode& node = model_.nodes[i];
      for (std::size_t k = 0; k < node.operands.size(); ++k) {
        const bool flips = node.kind == Kind::Difference && k == 1;
        const unsigned passed = flips ? (polarity[i] & kPositive) << 1U | polarity[i] >> 1U : polarity[i];
        unsigned& operand = polarity[index(node.operands[k])];
        changed |= (operand | passed) != operand;
        operand |= passed;
      }
    }
  }

  std::vector<Expression> results;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if ((polarity[index(members[i])] & kNegative) != 0) {
      throw InputError(span_, "a recursive definition that subtracts itself is not supported");
    }
    RelationNode& member = model_.nodes[index(members[i])];
    member.operands = {bodies[i].node};
    member.isSet = bodies[i].sort == Sort::Set;
    results.push_back({members[i], bodies[i].sort});
  }
  return results;
}

}  // namespace jmm::checker
