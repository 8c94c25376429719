#include "checker/engine/combination.hpp"

#include <algorithm>

namespace jmm::engine {
namespace {

template <class T>
void addNew(std::vector<T>& all, const std::vector<T>& more) {
  for (const T& one : more) {
    if (std::ranges::find(all, one) == all.end()) all.push_back(one);
  }
}

/// Of two undecided searches, the one that found more. The reason is the explorer's, which knows no bound on
/// loops and so never advises a higher one for a loop that has no end.
ModelResult better(ModelResult first, ModelResult second) {
  if (second.verdict != Verdict::Incomplete) return second;
  ModelResult& explored = first.engine == Engine::Explorer ? first : second;
  ModelResult& solved = first.engine == Engine::Explorer ? second : first;
  if (solved.outcomes.size() <= explored.outcomes.size()) return std::move(explored);
  solved.gaps = std::move(explored.gaps);
  return std::move(solved);
}

}  // namespace

std::vector<std::string> undecidedModels(const TestResult& result) {
  std::vector<std::string> names;
  for (const ModelResult& model : result.models) {
    if (model.verdict == Verdict::Incomplete) names.push_back(model.model);
  }
  return names;
}

void combine(TestResult& first, TestResult second) {
  const bool wasComplete = std::ranges::any_of(first.models, &ModelResult::complete);
  // An assertion that some model reaches is reached.
  if (!wasComplete) {
    first.unreachedAssertions = second.unreachedAssertions;
  } else {
    std::erase_if(first.unreachedAssertions, [&](const Span& span) {
      return std::ranges::count(second.unreachedAssertions, span.line, &Span::line) == 0;
    });
  }
  for (ModelResult& model : second.models) {
    ModelResult& known = *std::ranges::find(first.models, model.model, &ModelResult::model);
    known = better(std::move(known), std::move(model));
  }
  if (second.races &&
      (!first.races ||
       (!first.racesComplete && (second.racesComplete || second.races->size() > first.races->size())))) {
    first.races = std::move(second.races);
    first.racesComplete = second.racesComplete;
  }
  if (first.lostUpdates.empty()) first.lostUpdates = std::move(second.lostUpdates);
  if (second.javaVerdict && first.javaVerdict.value_or(Verdict::Incomplete) == Verdict::Incomplete)
    first.javaVerdict = second.javaVerdict;
  addNew(first.sources, second.sources);
  addNew(first.notes, second.notes);
  addNew(first.assumptions, second.assumptions);
  first.unroll = std::max(first.unroll, second.unroll);
}

}  // namespace jmm::engine
