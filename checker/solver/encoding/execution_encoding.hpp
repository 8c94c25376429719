#pragma once

// One candidate execution in a formula: the choice of rf and co, and the values and conditions that
// follow from it. It knows no axiom. A formula may hold several.

#include <optional>
#include <unordered_map>

#include "checker/solver/analysis/analysis.hpp"
#include "checker/solver/encoding/encoded_value.hpp"
#include "checker/solver/encoding/relation_encoding.hpp"

namespace jmm::checker {

class ExecutionEncoding {
 public:
  /// The most values that get a literal each.
  static constexpr std::size_t kMostCases = 64;

  /// What a read may return, besides what its write wrote.
  enum class Reads : std::uint8_t {
    Exact,
    /// Anything.
    Unconstrained,
    /// What a thread that was cut short might have gone on to write. See `readsAhead`.
    Ahead,
  };

  ExecutionEncoding(Formula& formula, const Analysis& analysis, Reads reads = Reads::Exact)
      : ExecutionEncoding(formula, analysis, analysis.model(), analysis.relations(), analysis.values(),
                          reads) {}
  /// Under a model that is stronger than the analysis's own.
  ExecutionEncoding(Formula& formula, const Analysis& analysis, const Model& model,
                    const Relations& relations, const TermValues& values, Reads reads);
  ExecutionEncoding(const ExecutionEncoding&) = delete;
  ExecutionEncoding& operator=(const ExecutionEncoding&) = delete;

  [[nodiscard]] Formula& formula() const { return formula_; }
  [[nodiscard]] const Analysis& analysis() const { return analysis_; }
  [[nodiscard]] const EventGraph& graph() const { return graph_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Relations& relations() const { return relations_; }
  RelationEncoding& edges() { return edges_; }

  /// Only the values that are asked for enter the formula.
  const EncodedValue& value(TermId term);
  /// Gives a term a value that the caller has shown it to have.
  void define(TermId term, EncodedValue known) { values_[index(term)] = std::move(known); }
  [[nodiscard]] bool isEncoded(TermId term) const { return values_[index(term)].has_value(); }
  Lit holds(TermId condition) { return ~value(condition).is(formula_, 0); }
  Lit runs(EventId event) { return holds(graph_.events[event].guard); }
  /// `runs` of each event.
  Lits presence();
  Lit isAt(EventId event, CellId cell);
  /// Whether an event of this execution and one of `other` access one cell.
  Lit sameCell(EventId event, ExecutionEncoding& other, EventId otherEvent);
  /// Whether the edge holds, given that both events run.
  Lit edge(Base base, EventId a, EventId b);
  /// Whether `read` runs and sees `write`.
  Lit readsFrom(EventId write, EventId read) {
    return formula_.both(runs(read), edge(Base::Rf, write, read));
  }
  /// With Reads::Ahead: whether `read` has no write here, but takes its value from further on in a thread.
  [[nodiscard]] Lit readsAhead(EventId read) const { return ahead_[read]; }

  /// The terms that a read, or a Final or FinalHalf term, may take its value from. Exactly one is chosen.
  using Sources = std::vector<std::pair<Lit, TermId>>;
  Sources sourcesOf(EventId read);
  Sources finalSources(const Term& term);

  /// No thread can go on: a blocked one waits for a held monitor, and a spinning one sees the last writes.
  void requireStandstill();

 private:
  [[nodiscard]] std::uint64_t keyOf(Base base, EventId a, EventId b) const;
  void separateUnorderedWrites();
  void separateCriticalSections();
  void chooseSources();
  void constrainSources();
  void keepHalvesTogether(EventId upper);
  std::optional<EncodedValue> ofConstants(const Sources& sources);
  EncodedValue declare(TermId term);
  void linkRead(EventId read);
  void link(const EncodedValue& target, const Sources& sources);
  EncodedValue encode(TermId id);
  Lit isLast(EventId write, CellId cell);
  Lit isSilent(EventId write);
  void requireProgress(const Spin& spin, const Lits& spinning);

  Formula& formula_;
  const Analysis& analysis_;
  const EventGraph& graph_;
  const Model& model_;
  const Relations& relations_;
  const TermValues& sets_;
  Matrix sources_;
  RelationEncoding edges_;
  std::vector<std::optional<EncodedValue>> values_;
  std::unordered_map<std::uint64_t, Lit> choices_;
  std::unordered_map<std::uint64_t, TermId> conditions_;
  Lits ahead_;
  Reads reads_;
  std::vector<TermId> undefined_;
  bool encoding_ = false;
};

}  // namespace jmm::checker
