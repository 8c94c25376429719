#include "checker/solver/smt/truth_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jmm::checker {
namespace {

/// The table has a row for each assignment of this many inputs at most, and takes about this many operations
/// on words.
constexpr std::size_t kMostChoices = 14;
constexpr std::size_t kMostWork = 400'000;
constexpr std::size_t kChoicesInWord = 6;
constexpr Word kAll = ~Word{0};

/// Where a choice is true, within a word of rows.
constexpr std::array<Word, kChoicesInWord> kPatterns{0xAAAAAAAAAAAAAAAAU, 0xCCCCCCCCCCCCCCCCU,
                                                     0xF0F0F0F0F0F0F0F0U, 0xFF00FF00FF00FF00U,
                                                     0xFFFF0000FFFF0000U, 0xFFFFFFFF00000000U};

/// An input that is no choice, since it says whether a graph has a path.
struct Path {
  std::size_t graph;
  EventId from;
  EventId to;
};

/// Whether a graph's paths can be worked out from the nodes before them.
bool precedesItsPaths(const Graph& graph) {
  if (graph.paths.empty()) return true;
  const std::uint32_t first = graph.paths.front().holds.node();
  return std::ranges::all_of(graph.present, [&](Lit lit) { return lit.node() < first; }) &&
         std::ranges::all_of(graph.edges, [&](const Graph::Edge& edge) { return edge.holds.node() < first; });
}

class Table {
 public:
  Table(const Formula& formula, std::size_t words)
      : formula_(formula),
        nodes_(formula.size()),
        rows_(nodes_ * words),
        paths_(nodes_),
        closures_(formula.graphs().size()) {
    for (std::size_t graph = 0; graph < formula.graphs().size(); ++graph) {
      for (const Graph::Edge& path : formula.graphs()[graph].paths)
        paths_[path.holds.node()] = {graph, path.from, path.to};
    }
  }

  /// Fills in one word of every node, and gives the rows in it that are solutions.
  Word solveWord(std::size_t word, const Lits& assumed) {
    for (std::vector<Word>& closure : closures_) closure.clear();
    std::size_t choice = 0;
    rows_[word * nodes_] = kAll;
    for (std::uint32_t node = 1; node < nodes_; ++node) {
      Word& rows = rows_[word * nodes_ + node];
      if (const auto operands = formula_.operandsOf(node); !operands.empty()) {
        rows = whereAll(operands, word);
      } else if (const auto& path = paths_[node]) {
        rows = closureOf(path->graph,
                         word)[path->from * formula_.graphs()[path->graph].present.size() + path->to];
      } else {
        rows =
            choice < kChoicesInWord ? kPatterns.at(choice) : (word >> (choice - kChoicesInWord) & 1U) * kAll;
        ++choice;
      }
    }

    Word solutions = whereAll(assumed, word);
    Word clause = 0;
    for (const Lit lit : formula_.clauses()) {
      clause |= where(lit, word);
      if (lit == kNever) solutions &= std::exchange(clause, 0);
    }
    for (std::size_t graph = 0; graph < closures_.size() && solutions != 0; ++graph) {
      if (!formula_.graphs()[graph].acyclic) continue;
      const std::size_t size = formula_.graphs()[graph].present.size();
      const std::vector<Word>& closure = closureOf(graph, word);
      for (std::size_t node = 0; node < size; ++node) solutions &= ~closure[node * size + node];
    }
    return solutions;
  }

  [[nodiscard]] Word whereAll(std::span<const Lit> lits, std::size_t word) const {
    Word rows = kAll;
    for (const Lit lit : lits) rows &= where(lit, word);
    return rows;
  }

  [[nodiscard]] Assignment rowAt(std::size_t word, int bit) const {
    std::vector<std::int8_t> values(nodes_);
    for (std::size_t node = 0; node < nodes_; ++node)
      values[node] = static_cast<std::int8_t>(rows_[word * nodes_ + node] >> bit & 1U);
    return {formula_, std::move(values)};
  }

 private:
  [[nodiscard]] Word where(Lit lit, std::size_t word) const {
    const Word rows = rows_[word * nodes_ + lit.node()];
    return lit.negated() ? ~rows : rows;
  }

  /// By pair of nodes: the rows in which a path joins them. This is Warshall's algorithm on 64 graphs at
  /// once.
  const std::vector<Word>& closureOf(std::size_t number, std::size_t word) {
    std::vector<Word>& closure = closures_[number];
    if (!closure.empty()) return closure;
    const Graph& graph = formula_.graphs()[number];
    const std::size_t size = graph.present.size();
    closure.resize(size * size);
    const auto add = [&](EventId a, EventId b, Word rows) {
      closure[a * size + b] |= rows & where(graph.present[a], word) & where(graph.present[b], word);
    };
    graph.fixed.forEach([&](EventId a, EventId b) { add(a, b, kAll); });
    for (const Graph::Edge& edge : graph.edges) add(edge.from, edge.to, where(edge.holds, word));
    for (std::size_t middle = 0; middle < size; ++middle) {
      for (std::size_t a = 0; a < size; ++a) {
        const Word first = closure[a * size + middle];
        for (std::size_t b = 0; first != 0 && b < size; ++b)
          closure[a * size + b] |= first & closure[middle * size + b];
      }
    }
    return closure;
  }

  const Formula& formula_;
  std::size_t nodes_;                        ///< A visitor may add more to the formula.
  std::vector<Word> rows_;                   ///< By word and node.
  std::vector<std::optional<Path>> paths_;   ///< By node.
  std::vector<std::vector<Word>> closures_;  ///< By graph, for the word at hand.
};

/// The words that a column of the table has, if it is small enough.
std::optional<std::size_t> wordsFor(const Formula& formula) {
  std::size_t work = 4 * std::size_t{formula.size()} + formula.clauses().size();
  if (work > kMostWork) return std::nullopt;
  std::size_t choices = formula.inputs().size();
  for (const Graph& graph : formula.graphs()) {
    if (!precedesItsPaths(graph)) return std::nullopt;
    choices -= graph.paths.size();
    // Only about one pair in four is joined.
    work += graph.present.size() * graph.present.size() * graph.present.size() / 4;
  }
  if (choices > kMostChoices) return std::nullopt;
  const std::size_t words = std::size_t{1} << (std::max(choices, kChoicesInWord) - kChoicesInWord);
  return words * work <= kMostWork ? std::optional(words) : std::nullopt;
}

}  // namespace

bool enumerateByTable(const Formula& formula, const Lits& assumed, const SolutionVisitor& visit) {
  const auto words = wordsFor(formula);
  if (!words) return false;
  Table table(formula, *words);
  std::vector<Word> open(*words);
  for (std::size_t word = 0; word < *words; ++word) open[word] = table.solveWord(word, assumed);

  for (std::size_t word = 0; word < *words; ++word) {
    while (open[word] != 0) {
      const int bit = std::countr_zero(open[word]);
      Lits exclude;
      if (!visit(table.rowAt(word, bit), exclude)) return true;
      for (std::size_t later = word; later < *words; ++later) {
        if (open[later] != 0) open[later] &= ~table.whereAll(exclude, later);
      }
      ensure((open[word] >> bit & 1U) == 0, "a solution is excluded by what it does not hold");
    }
  }
  return true;
}

}  // namespace jmm::checker
