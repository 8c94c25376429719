#pragma once

#include <vector>

#include "checker/smt/formula.hpp"

namespace jmm::checker {

/// Follows a partial assignment and finds the first cycle in any of a formula's graphs. Invariant:
/// the edges recorded between present nodes have no cycle, unless one was reported since the last undo.
class CycleDetector {
 public:
  explicit CycleDetector(const Formula& formula);

  /// The literals whose truth it must hear of.
  [[nodiscard]] const Lits& watched() const { return watched_; }
  /// Returns false if `lit` closes a cycle, and then `cycle` holds true literals that cannot all be.
  bool assign(Lit lit, Lits& cycle);

  [[nodiscard]] std::size_t mark() const { return trail_.size(); }
  void undoTo(std::size_t mark);

 private:
  /// An edge, or with `from == to` and `isNode`, a node.
  struct Element {
    std::uint32_t graph;
    EventId from;
    EventId to;
    bool isNode;
  };

  struct State {
    const AcyclicGraph* graph;
    Matrix edges;
    std::vector<Word> present;
    std::vector<std::vector<std::pair<EventId, Lit>>> added;  ///< By source, in the order of the trail.
  };

  void watch(Lit lit, const Element& element);
  bool findPath(const State& state, EventId from, EventId to);
  void explainPath(const State& state, EventId from, EventId to, Lits& cycle) const;

  std::vector<State> states_;
  std::vector<std::vector<Element>> elements_;  ///< By the code of a literal.
  Lits watched_;
  std::vector<Element> trail_;
  std::vector<Word> unseen_;
  std::vector<EventId> queue_;
  std::vector<EventId> parent_;
};

}  // namespace jmm::checker
