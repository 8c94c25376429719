// Davis, Logemann and Loveland's search, with watched literals and backjumping. A dead end is traced to the
// decisions that it rests on. The latest of those is reversed, with the others as its reason. A solution is
// left in the same way, by tracing what the visitor excludes.

#include "checker/solver/smt/backtracking.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "checker/solver/smt/graph_tracker.hpp"

namespace jmm::checker {
namespace {

/// The dead ends that it may meet, and how many more for each new solution.
constexpr std::int64_t kFreeDeadEnds = 600;
constexpr std::int64_t kDeadEndsPerSolution = 12;
/// A larger formula is hardly ever easy.
constexpr std::size_t kLargestFormula = 200'000;

/// Clauses, each in the lists of its first two literals.
class WatchedClauses {
 public:
  using Id = std::uint32_t;
  static constexpr Id kNone = ~Id{0};

  explicit WatchedClauses(std::size_t nodes) : first_(2 * nodes, kNone) {}

  /// It has two literals or more.
  void add(std::span<const Lit> clause) {
    const auto id = static_cast<Id>(clauses_.size());
    clauses_.push_back(
        {static_cast<std::uint32_t>(lits_.size()),
         static_cast<std::uint32_t>(clause.size()),
         {std::exchange(first_[clause[0].code()], id), std::exchange(first_[clause[1].code()], id)}});
    lits_.insert(lits_.end(), clause.begin(), clause.end());
  }

  [[nodiscard]] std::span<const Lit> operator[](Id id) const {
    return {lits_.data() + clauses_[id].start, clauses_[id].size};
  }

  /// `lit` has become false. Calls `imply(other, clause)` where only `other` is left, until that returns
  /// false.
  template <class Imply>
  bool falsify(Lit lit, const std::vector<std::int8_t>& truth, const Imply& imply) {
    for (Id* link = &first_[lit.code()]; *link != kNone;) {
      const Id id = *link;
      Clause& clause = clauses_[id];
      Lit* const lits = lits_.data() + clause.start;
      const std::size_t own = lits[0] == lit ? 0 : 1;
      const Lit other = lits[1 - own];
      if (truth[other.code()] <= 0) {
        Lit* spare = lits + 2;
        while (spare != lits + clause.size && truth[spare->code()] < 0) ++spare;
        if (spare != lits + clause.size) {
          std::swap(lits[own], *spare);
          *link = std::exchange(clause.next[own], std::exchange(first_[lits[own].code()], id));
          continue;
        }
        if (!imply(other, id)) return false;
      }
      link = &clause.next[own];
    }
    return true;
  }

 private:
  struct Clause {
    std::uint32_t start, size;
    std::array<Id, 2> next;
  };

  Lits lits_;
  std::vector<Clause> clauses_;
  std::vector<Id> first_;  ///< By the code of a literal.
};

class Backtracker {
 public:
  Backtracker(const Formula& formula, const Deadline& deadline)
      : formula_(formula),
        deadline_(deadline),
        clauses_(formula.size()),
        graphs_(formula),
        truth_(2 * std::size_t{formula.size()}),
        causes_(formula.size()),
        assignment_(formula, std::vector<std::int8_t>(formula.size())) {}

  bool run(const Lits& assumed, const SolutionVisitor& visit) {
    if (!load(assumed)) return true;
    for (std::uint32_t round = 1; allowance_ >= 0; ++round) {
      if (round % 256 == 0) deadline_.check();
      if (propagate()) {
        if (decide()) continue;
        if (confirmPaths() && !show(visit)) return true;
      }
      --allowance_;
      if (!backjump()) return true;
    }
    return false;
  }

 private:
  struct Cause {
    enum class Kind : std::uint8_t { Decision, Clause, Reversal };

    Kind kind = Kind::Decision;
    std::uint32_t index = 0;  ///< Of the clause, or in `reasons_`.
    std::uint32_t level = 0;
    std::uint32_t traced = 0;  ///< The last backjump that came by.
  };

  struct Level {
    std::size_t trail, graphs, reasons, input;
  };

  struct Input {
    Lit lit;
    std::size_t graph = 0;
    const Graph::Edge* path = nullptr;  ///< Set if it says whether the graph has this path.
  };

  /// False if there is plainly no solution.
  bool load(const Lits& assumed) {
    Lits units = assumed;
    units.push_back(kAlways);
    Lits clause;
    std::vector<std::size_t> places(formula_.size());
    for (std::uint32_t node = 1; node < formula_.size(); ++node) {
      const Lit gate(node, false);
      clause.assign(1, gate);
      for (const Lit operand : formula_.operandsOf(node)) {
        clauses_.add(std::array{~gate, operand});
        clause.push_back(~operand);
      }
      places[node] = inputs_.size();
      clause.size() > 1 ? clauses_.add(clause) : inputs_.push_back({gate});
    }
    for (std::size_t graph = 0; graph < formula_.graphs().size(); ++graph) {
      for (const Graph::Edge& path : formula_.graphs()[graph].paths)
        inputs_[places[path.holds.node()]] = paths_.emplace_back(Input{path.holds, graph, &path});
    }
    clause.clear();
    for (const Lit lit : formula_.clauses()) {
      if (lit != kNever) {
        if (clause.empty() || clause.back() != lit) clause.push_back(lit);
        continue;
      }
      clause.size() > 1 ? clauses_.add(clause) : units.push_back(clause.empty() ? kNever : clause[0]);
      clause.clear();
    }
    for (const Lit unit : units) {
      if (truth_[unit.code()] < 0) return false;
      if (truth_[unit.code()] == 0) assign(unit, Cause::Kind::Decision, 0);
    }
    return true;
  }

  void assign(Lit lit, Cause::Kind kind, std::size_t index) {
    truth_[lit.code()] = 1;
    truth_[(~lit).code()] = -1;
    assignment_.set(lit.node(), lit.negated() ? 0 : 1);
    causes_[lit.node()] = {kind, static_cast<std::uint32_t>(index),
                           static_cast<std::uint32_t>(levels_.size())};
    trail_.push_back(lit);
  }

  /// False at a dead end, whose literals are then in `conflict_`.
  bool propagate() {
    const auto imply = [&](Lit lit, WatchedClauses::Id clause) {
      if (truth_[lit.code()] < 0) {
        conflict_.assign(clauses_[clause].begin(), clauses_[clause].end());
        return false;
      }
      assign(lit, Cause::Kind::Clause, clause);
      return true;
    };
    for (std::size_t next = settled_; next < trail_.size(); ++next) {
      if (!clauses_.falsify(~trail_[next], truth_, imply)) return false;
    }
    while (settled_ < trail_.size()) {
      if (!graphs_.assign(trail_[settled_++], conflict_)) return false;
    }
    return true;
  }

  /// False if every input has a value.
  bool decide() {
    while (nextInput_ < inputs_.size() && truth_[inputs_[nextInput_].lit.code()] != 0) ++nextInput_;
    if (nextInput_ == inputs_.size()) return false;
    levels_.push_back({trail_.size(), graphs_.mark(), reasons_.size(), nextInput_});
    const Input& input = inputs_[nextInput_];
    const bool holds = input.path != nullptr && graphs_.joins(input.graph, *input.path);
    assign(holds ? input.lit : ~input.lit, Cause::Kind::Decision, 0);
    return true;
  }

  bool confirmPaths() {
    return std::ranges::all_of(paths_, [&](const Input& one) {
      return graphs_.confirm(one.graph, *one.path, assignment_, conflict_);
    });
  }

  /// False if the visitor has had enough. Otherwise `conflict_` holds what it excludes.
  bool show(const SolutionVisitor& visit) {
    conflict_.clear();
    if (!visit(assignment_, conflict_)) return false;
    assignment_.forgetFrom(causes_.size());
    std::uint64_t hash = 0;
    for (const Lit lit : conflict_) {
      ensure(lit.node() < causes_.size() && truth_[lit.code()] > 0,
             "a solution is excluded by what it does not hold");
      hash = (hash ^ hash >> 29 ^ lit.code()) * 0x9E3779B97F4A7C15U + 1;
    }
    // An exclusion is worth a clause only once it has come up again.
    if (excluded_.insert(hash).second) {
      allowance_ += kDeadEndsPerSolution;
    } else {
      exclude(conflict_);
    }
    return true;
  }

  /// The two literals that the search takes back first are the ones to watch.
  void exclude(Lits lits) {
    for (Lit& lit : lits) lit = ~lit;
    std::ranges::sort(lits, std::greater(),
                      [&](Lit lit) { return std::pair(causes_[lit.node()].level, lit); });
    lits.erase(std::unique(lits.begin(), lits.end()), lits.end());
    if (lits.size() == 1) lits.push_back(kNever);
    if (!lits.empty()) clauses_.add(lits);
  }

  /// Adds to `decisions_` those that the literals in `conflict_` rest on.
  void trace() {
    ++backjumps_;
    const auto reach = [&](Lit lit) {
      Cause& cause = causes_[lit.node()];
      if (cause.level == 0 || std::exchange(cause.traced, backjumps_) == backjumps_) return;
      (cause.kind == Cause::Kind::Decision ? decisions_ : pending_).push_back(lit);
    };
    std::ranges::for_each(conflict_, reach);
    while (!pending_.empty()) {
      const Cause cause = causes_[pending_.back().node()];
      pending_.pop_back();
      if (cause.kind == Cause::Kind::Clause) {
        std::ranges::for_each(clauses_[cause.index], reach);
      } else {
        for (std::size_t i = cause.index; reasons_[i] != kNever; ++i) reach(reasons_[i]);
      }
    }
  }

  /// False if no decision is to blame, so that the search is over.
  bool backjump() {
    decisions_.clear();
    trace();
    if (decisions_.empty()) return false;
    const auto latest =
        std::ranges::max_element(decisions_, {}, [&](Lit lit) { return causes_[lit.node()].level; });
    levels_.resize(causes_[latest->node()].level);
    const Level level = levels_.back();
    levels_.pop_back();
    const Lit decision = trail_[level.trail];
    for (; trail_.size() > level.trail; trail_.pop_back())
      truth_[trail_.back().code()] = truth_[(~trail_.back()).code()] = 0;
    settled_ = level.trail;
    graphs_.undoTo(level.graphs);
    nextInput_ = level.input;
    decisions_.erase(latest);
    reasons_.resize(level.reasons);
    reasons_.insert(reasons_.end(), decisions_.begin(), decisions_.end());
    reasons_.push_back(kNever);
    assign(~decision, Cause::Kind::Reversal, level.reasons);
    return true;
  }

  const Formula& formula_;
  const Deadline& deadline_;
  WatchedClauses clauses_;
  GraphTracker graphs_;
  std::vector<Input> inputs_, paths_;

  std::vector<std::int8_t> truth_;  ///< By the code of a literal: 1, -1, or 0 if it is open.
  std::vector<Cause> causes_;       ///< By node.
  Assignment assignment_;           ///< Each node's latest value.
  Lits trail_;
  std::size_t settled_ = 0;  ///< The part of the trail whose consequences have been drawn.
  std::size_t nextInput_ = 0;
  std::vector<Level> levels_;
  Lits reasons_;  ///< Those of each reversal on the trail, ended by kNever.

  Lits conflict_, decisions_, pending_;
  std::uint32_t backjumps_ = 0;
  std::unordered_set<std::uint64_t> excluded_;  ///< Hashes.
  std::int64_t allowance_ = kFreeDeadEnds;
};

}  // namespace

bool enumerateByBacktracking(const Formula& formula, const Lits& assumed, const SolutionVisitor& visit,
                             const Deadline& deadline) {
  return formula.size() + formula.clauses().size() <= kLargestFormula &&
         Backtracker(formula, deadline).run(assumed, visit);
}

}  // namespace jmm::checker
