#pragma once

// One test, searched at deeper and deeper bounds under each model.

#include <map>
#include <memory>

#include "checker/solver/search/findings.hpp"
#include "checker/solver/search/races.hpp"

namespace jmm::checker {

using ProgramPtr = std::shared_ptr<const Program>;

/// A test's programs, each lowered and mapped once.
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
  std::optional<std::string> limit;  ///< What stopped the search, if anything.
  ModelPtr model;
  /// The layer of another model whose outcomes count as this one's.
  std::shared_ptr<const Layer> included;
  bool searched = true;  ///< If not, those are all.

  /// The layer whose search found the outcomes.
  [[nodiscard]] const Layer& answer() const { return searched || !included ? *this : *included; }
};

using LayerPtr = std::shared_ptr<const Layer>;

struct ModelSearch {
  ModelPtr model;
  /// The deepest search. If a limit stopped that, the one before it comes first.
  std::vector<LayerPtr> layers;
  std::vector<std::string> gaps;
  bool finished = false;
  bool stopped = false;   ///< By a limit or the time-out.
  bool raceFree = false;  ///< The program is known to have no data race.
};

struct RaceSearch {
  RaceFindings findings;
  ProgramPtr program;  ///< Keeps the spans alive.
  bool complete = false;
};

class TestSearch {
 public:
  TestSearch(Lowering lower, const CheckOptions& options);

  /// Takes the models to each bound together, so that a time-out leaves each with something.
  std::vector<ModelSearch> search(const std::vector<ModelPtr>& models, const Deadline& deadline);
  /// Under `java`, at the first bound that no execution reaches.
  const RaceSearch& races(const Model& java, const Deadline& deadline);
  [[nodiscard]] ProgramPtr deepest() const { return programs_.deepest(); }

 private:
  [[nodiscard]] std::vector<int> bounds() const;
  void borrowOutcomes(ModelSearch& stopped, const std::vector<ModelSearch>& searches);
  LayerPtr layerOf(const ModelPtr& model, int unroll, const Deadline& deadline);
  void run(const Model& model, Layer& layer, const Deadline& deadline);
  [[nodiscard]] bool isKnownRaceFree(int unroll) const;
  bool isSequential(const Model& model, int unroll, const Deadline& deadline);
  void runCausal(const Model& model, const Job& job, Layer& layer);
  const RaceSearch& racesAt(const Model& java, int unroll, const Deadline& deadline);

  CheckOptions options_;
  Programs programs_;
  std::map<std::pair<std::string, int>, LayerPtr> builtIn_;
  std::map<std::pair<std::string, int>, RaceSearch> races_;
  bool needsRaces_ = false;
  bool racy_ = false;    ///< Or not known to be free of races, at some bound and so at all deeper ones.
  double reserved_ = 0;  ///< Seconds for the report of what has been found.
};

}  // namespace jmm::checker
