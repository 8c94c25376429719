#pragma once

#include <vector>

#include "checker/solver/smt/solver.hpp"

namespace jmm::checker {

/// Follows a partial assignment through a formula's graphs. Invariant: the edges recorded between present
/// nodes close no forbidden cycle and no denied path, unless that was reported since the last undo.
class GraphTracker {
 public:
  explicit GraphTracker(const Formula& formula);

  /// The literals whose truth it must hear of.
  [[nodiscard]] const Lits& watched() const { return watched_; }
  /// Returns false if `lit` breaks the invariant. `conflict` then holds true literals that cannot all be.
  bool assign(Lit lit, Lits& conflict);
  /// Whether the edges so far make that path.
  bool joins(std::size_t graph, const Graph::Edge& path);
  /// For a whole assignment: whether a path that `claim` says is there is. If not, it fills `conflict`.
  bool confirm(std::size_t graph, const Graph::Edge& claim, const Assignment& assignment, Lits& conflict);

  [[nodiscard]] std::size_t mark() const { return trail_.size(); }
  void undoTo(std::size_t mark);

 private:
  struct Element {
    enum class Kind : std::uint8_t { Node, Edge, Denial };

    Kind kind;
    std::uint32_t graph;
    EventId from;
    EventId to;
  };

  /// Pairs of nodes, each with the literal that put it there.
  struct Pairs {
    Matrix members;
    std::vector<std::vector<std::pair<EventId, Lit>>> reasons;  ///< By source, in the order of the trail.

    [[nodiscard]] Lit reasonFor(EventId from, EventId to) const;
  };

  struct State {
    const Graph* graph;
    std::vector<Word> present;
    Pairs edges;
    Matrix backwards;
    Pairs denied;

    [[nodiscard]] bool isPresent(EventId node) const {
      return (present[node / kWordBits] & bitOf(node)) != 0;
    }
  };

  void watch(Lit lit, const Element& element);
  bool record(const Element& element, Lit lit);
  bool search(const State& state, const Matrix& edges, EventId from, EventId to);
  bool findPath(const State& state, EventId from, EventId to, Lits& conflict);
  bool findDeniedPath(const State& state, const Element& through, Lits& conflict);

  std::vector<State> states_;
  std::vector<std::vector<Element>> elements_;  ///< By the code of a literal.
  Lits watched_;
  std::vector<Element> trail_;
  std::vector<Word> unseen_;
  std::vector<Word> ahead_;
  std::vector<EventId> queue_;
  std::vector<EventId> parent_;
};

}  // namespace jmm::checker
