#pragma once

#include <memory>

#include "checker/solver/analysis/values.hpp"
#include "checker/solver/checker.hpp"

namespace jmm::checker {

struct AnalysisOptions {
  UnfoldOptions unfold;
  Derivations derivations = Derivations::Acyclic;
  Optimisations optimisations;
  Deadline deadline;
};

/// A program's events and what is known about them under one model before any search. What the
/// analysis learns about values lets the program be unfolded again with fewer events, until it learns
/// nothing new. The program and the model must outlive it.
class Analysis {
 public:
  Analysis(const Program& program, const Model& model, const AnalysisOptions& options);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const AnalysisOptions& options() const { return options_; }
  [[nodiscard]] const EventGraph& graph() const { return graph_; }
  [[nodiscard]] const Relations& relations() const { return *relations_; }
  [[nodiscard]] const TermValues& values() const { return values_; }
  /// Known only under a model that interleaves, and only if the program has few states.
  [[nodiscard]] const std::optional<Interleavings>& interleavings() const { return interleavings_; }

 private:
  /// Each returns whether it learnt something that shrinks the graph.
  bool learnMonitors(Hints& hints) const;
  bool learnValues(Hints& hints) const;

  const Program& program_;
  const Model& model_;
  AnalysisOptions options_;
  EventGraph graph_;
  std::optional<Interleavings> interleavings_;
  std::unique_ptr<Relations> relations_;
  TermValues values_;
};

}  // namespace jmm::checker
