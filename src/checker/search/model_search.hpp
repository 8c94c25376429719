#pragma once

// One scenario, searched at deeper and deeper bounds under each model.

#include <map>
#include <memory>

#include "checker/search/findings.hpp"
#include "checker/search/races.hpp"

namespace jmm::checker {

using ProgramPtr = std::shared_ptr<const Program>;

/// A scenario's programs, each lowered and mapped once.
class Programs {
 public:
  Programs(Lowering lower, Bounds bounds) : lower_(std::move(lower)), bounds_(bounds) {}

  /// As the front end made it.
  ProgramPtr at(int unroll);
  ProgramPtr at(int unroll, const Model& model);
  /// The deepest one so far, or null.
  [[nodiscard]] ProgramPtr deepest() const { return lowered_.empty() ? nullptr : lowered_.rbegin()->second; }

 private:
  Lowering lower_;
  Bounds bounds_;
  std::map<int, ProgramPtr> lowered_;
  std::map<std::pair<int, Target>, ProgramPtr> mapped_;
};

/// The findings of one model at one bound.
struct Layer {
  ProgramPtr program;
  int unroll = 0;
  Findings findings;
};

struct ModelSearch {
  ModelPtr model;
  /// The deepest search. If a limit stopped that, the one before it comes first.
  std::vector<std::shared_ptr<const Layer>> layers;
  std::vector<std::string> gaps;
  bool finished = false;
};

struct RaceSearch {
  RaceFindings findings;
  ProgramPtr program;  ///< Keeps the spans alive.
  bool complete = false;
};

class ScenarioSearch {
 public:
  ScenarioSearch(Lowering lower, const CheckOptions& options);

  /// Takes the models to each bound together, so that a time-out leaves each with something.
  std::vector<ModelSearch> search(const std::vector<ModelPtr>& models, const Deadline& deadline);
  /// Under `java`, at the first bound that no execution reaches.
  const RaceSearch& races(const Model& java, const Deadline& deadline);
  [[nodiscard]] ProgramPtr deepest() const { return programs_.deepest(); }

 private:
  [[nodiscard]] std::vector<int> bounds() const;
  void deepen(ModelSearch& search, int unroll, const Deadline& deadline);
  void run(const ModelPtr& model, std::shared_ptr<Layer>& layer, const Deadline& deadline);
  void runCausal(const Model& model, const Job& job, Layer& layer);
  std::shared_ptr<Layer> builtInLayer(const char* name, int unroll, const Deadline& deadline);
  const RaceSearch& racesAt(const Model& java, int unroll, const Deadline& deadline);

  CheckOptions options_;
  Programs programs_;
  std::map<std::pair<std::string, int>, std::shared_ptr<Layer>> builtIn_;  ///< Finished searches.
  std::map<std::pair<std::string, int>, RaceSearch> races_;
};

}  // namespace jmm::checker
