#pragma once

// A model is a graph of relation definitions with named axioms. Functions, local definitions and
// variants are gone by the time that it is built.

#include <optional>
#include <string>
#include <vector>

#include "checker/solver/vocabulary.hpp"
#include "core/program/program.hpp"

namespace jmm::checker {

/// A node's operands come before it, except that of a Recursive.
enum class NodeId : std::uint32_t {};

struct RelationNode {
  enum class Kind : std::uint8_t {
    Tagged,  ///< The events with any of `tags`.
    Base,
    Union,  ///< Of any number of operands; of none, it is empty.
    Intersection,
    Difference,
    Sequence,
    Product,
    Inverse,
    Closure,
    Domain,
    /// The least solution of `let rec`. The nodes from this one up to `groupEnd` define it, and
    /// those that it is mutually recursive with.
    Recursive,
  };

  Kind kind;
  std::vector<NodeId> operands;
  Tags tags = 0;
  checker::Base base = checker::Base::Po;
  std::uint32_t groupEnd = 0;
  bool isSet = false;
  bool chosen = false;  ///< It depends on rf or co.
  bool isRule = false;  ///< An explanation shows its edges whole, under its name.
  std::string name;     ///< That of the first definition that names it.
};

struct Axiom {
  enum class Kind : std::uint8_t { Acyclic, Irreflexive, Empty };

  Kind kind;
  NodeId relation;
  bool negated = false;  ///< Never with Acyclic, which is then written as Irreflexive of a closure.
  std::string name;
};

struct Model {
  std::string name;
  /// The mapping under which it judges Java. Without one it judges only litmus tests, or any
  /// program as it is if `anyTarget`.
  std::optional<Target> target;
  bool anyTarget = false;
  bool builtIn = false;

  std::vector<RelationNode> nodes;
  std::vector<Axiom> axioms;
  std::vector<Axiom> flags;  ///< Each is raised by an execution in which it holds.

  /// Definitions that the checker itself uses.
  NodeId fr{};
  std::optional<NodeId> causalOrder;   ///< Asks for the causality rule of JLS 17.4.8 and tearing.
  std::optional<NodeId> needsCommit;   ///< The rf edges that it has to justify.
  std::optional<NodeId> mayStayStale;  ///< The reads of an endless round that need not see the last write.
  std::optional<NodeId> race;

  const RelationNode& operator[](NodeId id) const { return nodes[index(id)]; }

  NodeId add(RelationNode node);
  NodeId add(RelationNode::Kind kind, std::vector<NodeId> operands);
  NodeId add(Base base);
  /// Names a node that has no name yet.
  void nameNode(NodeId id, const std::string& text);
  /// Adds the axiom in the form that is cheapest to check.
  void require(Axiom axiom);

  /// Whether its axioms plainly say that every execution is an interleaving of atomic instructions.
  [[nodiscard]] bool onlyInterleaves() const;
  /// By node: whether one of `roots` is defined through it.
  [[nodiscard]] std::vector<bool> usedBy(std::vector<NodeId> roots) const;
  /// Every node that an axiom, a flag or the checker names.
  [[nodiscard]] std::vector<NodeId> roots() const;
  /// The operands of nested unions; with `openClosures`, also those under a closure.
  [[nodiscard]] std::vector<NodeId> parts(NodeId id, bool openClosures = false) const;
};

/// Calls `update(node)` for each used node after its operands. It returns whether the node's value
/// changed; recursive groups start from `clear(node)` and repeat until none does.
template <class Clear, class Update>
void evaluateInOrder(const Model& model, const std::vector<bool>& used, const Clear& clear,
                     const Update& update, std::uint32_t begin = 0, std::uint32_t end = ~0U) {
  end = std::min(end, static_cast<std::uint32_t>(model.nodes.size()));
  for (std::uint32_t i = begin; i < end;) {
    const RelationNode& node = model.nodes[i];
    if (node.kind != RelationNode::Kind::Recursive) {
      if (used[i]) update(NodeId{i});
      ++i;
      continue;
    }
    std::uint32_t body = i;
    for (; body < node.groupEnd && model.nodes[body].groupEnd == node.groupEnd; ++body) clear(NodeId{body});
    for (bool changed = true; changed;) {
      evaluateInOrder(model, used, clear, update, body, node.groupEnd);
      changed = false;
      for (std::uint32_t member = i; member < body; ++member)
        changed |= used[member] && update(NodeId{member});
    }
    i = node.groupEnd;
  }
}

}  // namespace jmm::checker
