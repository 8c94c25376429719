#pragma once

// The control flow of one thread as it is unfolded: the blocks so far, the condition under which each
// runs, and what each variable holds there. Blocks are numbered in program order, and values are merged
// only when a variable is read (as in Braun et al.'s construction of SSA form).

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "checker/solver/events/terms.hpp"
#include "checker/solver/matrix.hpp"

namespace jmm::checker {

/// Reads, each with the condition under which it counts if it runs.
using Dependencies = std::map<EventId, TermId>;

struct Binding {
  TermId value = kFalse;
  Dependencies data;    ///< The reads that it is computed from.
  Dependencies pick;    ///< Those that only choose between its sources.
  Dependencies origin;  ///< The read that it is a copy of.
};

using BindingPtr = std::shared_ptr<const Binding>;

/// Adds `more`, where `condition` holds, to `all`.
void addDependencies(Terms& terms, Dependencies& all, const Dependencies& more, TermId condition = kTrue);

using BlockId = std::uint32_t;
using Variable = std::uint32_t;

struct Edge {
  BlockId from;
  TermId guard;
};

struct Block {
  TermId guard = kTrue;
  std::vector<Edge> entries;
  BlockId dominator = 0;
  BitSet before;              ///< The events that may have run by its end.
  BitSet certain;             ///< The guards, by TermId, that hold whenever it runs.
  std::vector<EventId> held;  ///< The locks that may not have been released.
  std::unordered_map<Variable, BindingPtr> bindings;
};

class Paths {
 public:
  /// `initial` gives a variable's value before any assignment.
  Paths(Terms& terms, TermId guard, BitSet certain, std::function<BindingPtr(Variable)> initial);

  /// Whether any path reaches this point.
  [[nodiscard]] bool live() const { return current_.has_value(); }
  [[nodiscard]] BlockId currentId() const { return current_.value(); }
  Block& current() { return blocks_[currentId()]; }
  Block& operator[](BlockId id) { return blocks_[id]; }

  /// The paths on which `condition` holds leave here, to be picked up by `merge`.
  std::optional<Edge> leave(TermId condition);
  /// Goes on with the paths that reach this point and those that left by `edges`.
  void merge(std::vector<Edge> edges);

  void assign(Variable variable, BindingPtr binding);
  BindingPtr read(Variable variable) { return read(variable, currentId()); }
  BindingPtr read(Variable variable, BlockId at);

 private:
  void open(std::vector<Edge> entries, TermId guard);
  [[nodiscard]] BlockId commonDominator(const std::vector<Edge>& edges) const;
  BindingPtr mergeBindings(const Block& block, Variable variable);
  Dependencies mergeDependencies(const std::vector<Edge>& edges, const std::vector<BindingPtr>& bindings,
                                 Dependencies Binding::*kind);

  Terms& terms_;
  std::function<BindingPtr(Variable)> initial_;
  std::vector<Block> blocks_;
  std::optional<BlockId> current_;
  std::set<BlockId> away_;  ///< The blocks that paths have left and not yet come back from.
  /// The blocks in which each variable is assigned, in order.
  std::unordered_map<Variable, std::vector<BlockId>> assignedIn_;
};

}  // namespace jmm::checker
