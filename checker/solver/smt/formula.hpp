#pragma once

// A propositional formula: a circuit of and-gates, clauses over it, and graphs whose edges are literals.
// The rest of the checker sees only this; z3_search.cpp alone includes Z3.

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "checker/solver/matrix.hpp"

namespace jmm::checker {

/// An input or a gate, or its negation. Node 0 is the constant true.
class Lit {
 public:
  constexpr Lit() = default;
  constexpr Lit(std::uint32_t node, bool negated) : code_(2 * node + (negated ? 1 : 0)) {}
  static constexpr Lit constant(bool value) { return {0, !value}; }

  [[nodiscard]] constexpr std::uint32_t code() const { return code_; }
  [[nodiscard]] constexpr std::uint32_t node() const { return code_ / 2; }
  [[nodiscard]] constexpr bool negated() const { return code_ % 2 == 1; }
  [[nodiscard]] constexpr bool isConstant() const { return node() == 0; }
  constexpr Lit operator~() const { return {node(), !negated()}; }
  bool operator==(const Lit&) const = default;
  auto operator<=>(const Lit&) const = default;

 private:
  std::uint32_t code_ = 1;
};

constexpr Lit kAlways = Lit::constant(true);
constexpr Lit kNever = Lit::constant(false);

using Lits = std::vector<Lit>;

/// The nodes that are present, with the `fixed` edges between them and those whose literal is true.
struct Graph {
  struct Edge {
    EventId from;
    EventId to;
    Lit holds;
  };

  Lits present;
  Matrix fixed;
  std::vector<Edge> edges;
  bool acyclic = true;
  /// If it need not be acyclic: literals that say whether there is a path between two present nodes.
  std::vector<Edge> paths;
};

class PrivateSolver;

class Formula {
 public:
  /// With a solver of its own, which solution comes first does not depend on other formulas.
  explicit Formula(PrivateSolver* solver = nullptr);

  [[nodiscard]] PrivateSolver* solver() const { return solver_; }

  Lit input();
  Lit all(Lits lits);
  Lit any(Lits lits);
  Lit both(Lit a, Lit b);
  Lit either(Lit a, Lit b) { return ~both(~a, ~b); }
  Lit differ(Lit a, Lit b) { return select(a, ~b, b); }
  Lit select(Lit condition, Lit ifTrue, Lit ifFalse);

  /// At least one of them holds.
  void require(Lits clause);
  void requireAtMostOne(const Lits& lits);
  /// It has no cycle.
  void require(Graph graph);
  /// Adds a graph that only answers `path`, and returns its number. Its edges may be added later.
  std::size_t addGraph(Lits present, Matrix fixed);
  void addEdge(std::size_t graph, const Graph::Edge& edge) { graphs_[graph].edges.push_back(edge); }
  Lit path(std::size_t graph, EventId from, EventId to);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  /// Empty for an input.
  [[nodiscard]] std::span<const Lit> operandsOf(std::uint32_t node) const {
    return {operands_.data() + starts_[node], operands_.data() + starts_[node + 1]};
  }
  [[nodiscard]] Lits inputs() const;
  /// One after another, each ended by kNever.
  [[nodiscard]] const Lits& clauses() const { return clauses_; }
  [[nodiscard]] const std::vector<Graph>& graphs() const { return graphs_; }

 private:
  Lit gate(std::span<const Lit> operands);
  void checkSize() const;

  PrivateSolver* solver_;
  Lits operands_;
  std::vector<std::uint32_t> starts_;
  std::unordered_multimap<std::size_t, std::uint32_t> gates_;
  Lits clauses_;
  std::vector<Graph> graphs_;
};

}  // namespace jmm::checker
