// From the searches of a test to its result.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checker/solver/explain/explain.hpp"
#include "checker/solver/search/model_search.hpp"
#include "checker/solver/search/review.hpp"
#include "core/program/outcome_reader.hpp"
#include "core/result/verdict.hpp"

namespace jmm::checker {
namespace {

template <class T>
void addNew(std::vector<T>& all, const std::vector<T>& more) {
  for (const T& one : more) {
    if (std::ranges::find(all, one) == all.end()) all.push_back(one);
  }
}

void requireFit(const Test& test, const Model& model) {
  const std::string& path = test.source->path;
  if (test.target == Target::Java) {
    if (!model.target)
      throw InputError(path, fmt::format("say which code {} judges, with --target {}", model.name,
                                         fmt::join(targetNames(), "|")));
    if (model.causalOrder && model.target != Target::Java) {
      throw InputError(path, fmt::format("{} defines causal-order, so it needs --target java", model.name));
    }
  } else if (model.causalOrder || (model.target && model.target != test.target && !model.anyTarget)) {
    throw InputError(path,
                     fmt::format("the model {} does not judge {} code", model.name, nameOf(test.target)));
  }
}

std::vector<Outcome> readOutcomes(const ModelSearch& search) {
  std::vector<Outcome> outcomes;
  for (const auto& layer : search.layers) {
    const OutcomeReader reader(*layer->program);
    outcomes.reserve(outcomes.size() + layer->findings.outcomes.size());
    for (const RawOutcome& raw : layer->findings.outcomes) {
      if (auto outcome = reader.read(raw)) outcomes.push_back(std::move(*outcome));
    }
  }
  sortAndMerge(outcomes);
  return outcomes;
}

bool couldBeViolated(const Program& program) {
  const bool graded = program.spelling == Spelling::Jcstress || program.spelling == Spelling::Termination;
  return graded || !program.requirements.empty() || hasAny<Fail, RoundEnd, Lock>(program) ||
         hasAny<Fail, RoundEnd, Lock>(program.epilogue);
}

class TestCheck {
 public:
  TestCheck(const Test& test, const CheckOptions& options)
      : test_(test), options_(options), search_(test.lower, options) {}

  TestResult run(const std::vector<ModelPtr>& models) {
    const Deadline& deadline = options_.bounds.deadline;
    const auto java =
        std::ranges::find_if(models, [](const ModelPtr& model) { return model->race.has_value(); });
    const double before = deadline.secondsLeft();
    const std::vector<ModelSearch> searches = search_.search(models, deadline);
    for (const ModelSearch& search : searches) result_.models.push_back(resultOf(search));
    if (const ProgramPtr program = search_.deepest()) describe(*program);

    const bool isJava = test_.target == Target::Java;
    if (java != models.end() || (isJava && options_.failOnRace))
      findRaces(java != models.end() ? *java : loadModel(kJavaModel), deadline);
    for (ModelResult& model : result_.models) decide(model, result_, options_.failOnRace);
    if (isJava && java == models.end() && options_.addJavaVerdict && mayBeViolated_) tryJava();
    const double spent = before - deadline.secondsLeft();
    explain(searches, options_, result_);
    if (isJava) {
      constexpr double kLeastReview = 2;
      review(searches, options_, std::max(kLeastReview, spent), result_);
      noteWhatJavaForbids();
    }
    return std::move(result_);
  }

 private:
  ModelResult resultOf(const ModelSearch& search) {
    ModelResult result{.model = search.model->name, .outcomes = readOutcomes(search)};
    result.emptyFilter =
        result.outcomes.empty() && search.gaps.empty() && search.layers.back()->program->filter;
    addNew(result.gaps, search.gaps);
    for (const auto& layer : search.layers) {
      addNew(result_.shrunk, layer->program->shrunk);
      addNew(result.flags, layer->findings.flags);
      result_.unroll = std::max(result_.unroll, layer->unroll);
    }
    std::ranges::sort(result.flags);
    return result;
  }

  void describe(const Program& program) {
    addNew(result_.sources, program.sources);
    addNew(result_.shrunk, program.shrunk);
    addNew(result_.notes, program.notes);
    if (program.question) result_.question = program.question->text;
    result_.grades = program.grades;
    mayBeViolated_ |= couldBeViolated(program);
  }

  void findRaces(const ModelPtr& java, const Deadline& deadline) {
    const RaceSearch& search = search_.races(*java, deadline);
    if (search.program) addNew(result_.sources, search.program->sources);
    std::vector<Race> races = search.findings.races;
    result_.racesComplete = search.complete && !search.findings.cut;
    const auto key = [](const Race& race) {
      return std::tuple(race.first.line, race.second.line, race.variable, describeLine(race.first, nullptr),
                        describeLine(race.second, nullptr));
    };
    std::ranges::sort(races, {}, key);
    races.erase(std::unique(races.begin(), races.end(),
                            [&](const Race& a, const Race& b) { return key(a) == key(b); }),
                races.end());
    result_.races = std::move(races);
  }

  /// A mapping that falls short of Java is a finding of its own.
  void noteWhatJavaForbids() {
    const auto java = std::ranges::find(result_.models, kJavaModel, &ModelResult::model);
    if (java == result_.models.end() || !java->complete()) return;
    for (const ModelResult& model : result_.models) {
      const ModelFacts* facts = findModel(model.model);
      if (facts == nullptr || facts->withinJava ||
          std::ranges::includes(java->outcomes, model.outcomes, precedes))
        continue;
      result_.notes.push_back(
          fmt::format("{} allows an outcome that {} forbids: HotSpot's instructions for {} keep less order "
                      "among volatile "
                      "accesses than Java asks for",
                      model.model, kJavaModel, factsOf(facts->target).title));
    }
  }

  void tryJava() {
    constexpr double kShortTry = 2;
    const Deadline deadline = options_.bounds.deadline.atMost(kShortTry);
    const ModelPtr java = loadModel(kJavaModel);
    if (!result_.races) findRaces(java, deadline);
    const int unroll = result_.unroll;
    ModelResult found = resultOf(search_.search({java}, deadline).front());
    result_.unroll = unroll;
    decide(found, result_, options_.failOnRace);
    result_.javaVerdict = found.verdict;
  }

  const Test& test_;
  const CheckOptions& options_;
  TestSearch search_;
  TestResult result_;
  bool mayBeViolated_ = false;
};

}  // namespace

TestResult check(const Test& test, const std::vector<ModelPtr>& models, const CheckOptions& options) {
  for (const ModelPtr& model : models) requireFit(test, *model);
  return TestCheck(test, options).run(models);
}

}  // namespace jmm::checker
