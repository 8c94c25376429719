#pragma once

// A propositional formula: a circuit of and-gates, clauses over it, and graphs that must stay acyclic.
// The rest of the checker sees only this; z3_search.cpp alone includes Z3.

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "checker/matrix.hpp"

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

/// No cycle may run through nodes that are present, along `fixed` edges and those whose literal is true.
struct AcyclicGraph {
  struct Edge {
    EventId from;
    EventId to;
    Lit holds;
  };

  Lits present;
  Matrix fixed;
  std::vector<Edge> edges;
};

class Formula {
 public:
  Formula();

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
  void require(AcyclicGraph graph);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  /// Empty for an input.
  [[nodiscard]] std::span<const Lit> operandsOf(std::uint32_t node) const {
    return {operands_.data() + starts_[node], operands_.data() + starts_[node + 1]};
  }
  [[nodiscard]] Lits inputs() const;
  /// One after another, each ended by kNever.
  [[nodiscard]] const Lits& clauses() const { return clauses_; }
  [[nodiscard]] const std::vector<AcyclicGraph>& graphs() const { return graphs_; }

 private:
  Lit gate(std::span<const Lit> operands);
  void checkSize() const;

  Lits operands_;
  std::vector<std::uint32_t> starts_;
  std::unordered_multimap<std::size_t, std::uint32_t> gates_;
  Lits clauses_;
  std::vector<AcyclicGraph> graphs_;
};

}  // namespace jmm::checker
