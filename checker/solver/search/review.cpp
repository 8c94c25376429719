#include "checker/solver/search/review.hpp"

#include <algorithm>

#include "checker/solver/search/assertions.hpp"
#include "checker/solver/search/lost_updates.hpp"

namespace jmm::checker {
namespace {

/// The searches that have a program, with the strongest model first.
std::vector<const ModelSearch*> strongestFirst(const std::vector<ModelSearch>& searches) {
  std::vector<const ModelSearch*> sorted;
  for (const ModelSearch& search : searches) {
    if (!search.layers.empty()) sorted.push_back(&search);
  }
  std::ranges::stable_sort(sorted, {}, [](const ModelSearch* one) { return weaknessOf(one->model->name); });
  return sorted;
}

class Review {
 public:
  Review(const CheckOptions& options, const Deadline& deadline) : options_(options), deadline_(deadline) {}

  /// A weaker model is asked only if it has outcomes that sc lacks.
  void findLostUpdates(const std::vector<ModelSearch>& searches) {
    const Layer* sequential = nullptr;
    for (const ModelSearch* search : strongestFirst(searches)) {
      const Layer& layer = search->layers.front()->answer();
      if (sequential != nullptr && layer.model->builtIn &&
          layer.findings.outcomes.size() <= sequential->findings.outcomes.size())
        continue;
      if (layer.model->name == kSequentialModel) sequential = &layer;
      lostUpdates_.search(jobOf(layer), *layer.model, search->raceFree && &layer == sequential);
    }
  }

  /// The searches must be complete.
  void coverAssertions(const std::vector<ModelSearch>& searches) {
    std::set<const Layer*> done;
    for (const ModelSearch* search : strongestFirst(searches)) {
      const Layer& own = search->layers.back()->answer();
      for (const Layer* layer : {&own, own.included.get()}) {
        if (layer != nullptr && done.insert(layer).second)
          coverage_.search(jobOf(*layer), *layer->model, layer->findings.outcomes);
      }
    }
  }

  [[nodiscard]] const LostUpdates& lostUpdates() const { return lostUpdates_; }
  [[nodiscard]] const AssertionCoverage& coverage() const { return coverage_; }

 private:
  [[nodiscard]] Job jobOf(const Layer& layer) const {
    return {*layer.program, layer.unroll, options_.optimisations, deadline_};
  }

  const CheckOptions& options_;
  Deadline deadline_;
  LostUpdates lostUpdates_;
  AssertionCoverage coverage_;
};

}  // namespace

void review(const std::vector<ModelSearch>& searches, const CheckOptions& options, double seconds,
            TestResult& result) {
  const bool complete = std::ranges::all_of(result.models, &ModelResult::complete);
  const auto attempt = [&](std::string_view sought, const auto& step) {
    try {
      step();
      return;
    } catch (const LimitReached&) {
      if (!complete) return;
    } catch (const std::bad_alloc&) {
      if (!complete) return;
    }
    result.notes.push_back("the search for " + std::string(sought) + " took too much and was given up");
  };

  Review found(options, withGrace(options.bounds.deadline.atMost(seconds)));
  attempt("lost updates", [&] { found.findLostUpdates(searches); });
  result.lostUpdates = found.lostUpdates().found();
  if (!complete) return;
  attempt("unreached assertions", [&] {
    found.coverAssertions(searches);
    result.unreachedAssertions = found.coverage().unreached();
  });
}

}  // namespace jmm::checker
