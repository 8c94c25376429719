#include "checker/solver/explain/explain.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "checker/solver/explain/mirrors.hpp"
#include "checker/solver/explain/refutation.hpp"
#include "checker/solver/explain/witness_search.hpp"
#include "checker/solver/smt/z3_search.hpp"

namespace jmm::checker {
namespace {

constexpr std::size_t kMostViolations = 12;
constexpr std::size_t kMostOutcomes = 64;
/// The solver picks the simplest of this many outcomes that go wrong in one way.
constexpr std::size_t kMostAlternatives = 16;

class Explainer {
 public:
  Explainer(const std::vector<ModelSearch>& searches, const CheckOptions& options, TestResult& result)
      : searches_(searches), options_(options), result_(result), strongestFirst_(result.models.size()) {
    std::iota(strongestFirst_.begin(), strongestFirst_.end(), 0);
    std::ranges::stable_sort(strongestFirst_, {},
                             [&](std::size_t model) { return weaknessOf(result.models[model].model); });
  }

  void explainViolations() {
    std::set<std::pair<End, std::string>> shown;
    for (const std::size_t model : strongestFirst_) {
      std::map<std::pair<End, std::string>, std::vector<const Outcome*>> ways;
      for (const Outcome& outcome : result_.models[model].outcomes) {
        if (outcome.violates) ways[{outcome.end, wayOf(outcome)}].push_back(&outcome);
      }
      for (const auto& [way, outcomes] : ways) {
        if (shown.contains(way) || shown.size() >= kMostViolations) continue;
        if (joinMirrorImage(model, *outcomes.front()) || addWitness(model, outcomes)) shown.insert(way);
      }
    }
  }

  void explainOutcomes() {
    for (const std::size_t model : strongestFirst_) {
      for (const Outcome& outcome : result_.models[model].outcomes) {
        if (witnessed_.size() < kMostOutcomes && !witnessed_.contains(outcome.text))
          addWitness(model, {&outcome});
      }
    }
  }

  void explainQuestion() {
    for (const std::size_t model : strongestFirst_) {
      ModelResult& found = result_.models[model];
      std::vector<const Outcome*> answers;
      for (const Outcome& outcome : found.outcomes) {
        if (outcome.satisfiesQuestion) answers.push_back(&outcome);
      }
      const ModelSearch& search = searches_[model];
      if (!answers.empty()) {
        addWitness(model, answers, true);
      } else if (found.complete() && result_.question) {
        found.refutation = refute(jobOf(*search.layers.back()), *search.model);
      }
    }
  }

 private:
  /// What goes wrong, without the thread to which it happens.
  static std::string wayOf(const Outcome& outcome) {
    if (outcome.end == End::Normal) return outcome.grade ? outcome.text : outcome.remark;
    return outcome.end == End::Deadlock
               ? ""
               : outcome.text.substr(std::min(outcome.text.rfind(" at "), outcome.text.size()));
  }

  Job jobOf(const Layer& layer) {
    return {*layer.program, layer.unroll, options_.optimisations, options_.bounds.deadline, &solver_};
  }

  /// If the model has a witness of the outcome's mirror image, mentions the outcome there.
  bool joinMirrorImage(std::size_t model, const Outcome& outcome) {
    const Layer& layer = *searches_[model].layers.back();
    const auto stopsOf = [&](const Outcome& one) {
      std::vector<Stop> stops;
      for (const auto& [raw, reading] : readingsOf(layer)) {
        if (raw.stop && stops.size() < kMostAlternatives && one.text == reading.text)
          stops.push_back(*raw.stop);
      }
      return stops;
    };
    const auto stopsMirror = [&](Stop a, Stop b) { return mirror(*layer.program, a, b); };
    for (Witness& witness : result_.models[model].witnesses) {
      const Outcome& known = witness.outcome;
      if (known.end != outcome.end || known.remark != outcome.remark) continue;
      const std::vector<Stop> stops = stopsOf(known);
      if (outcome.end == End::Normal
              ? !mirror(*layer.program, known, outcome)
              : std::ranges::find_first_of(stops, stopsOf(outcome), stopsMirror) == stops.end())
        continue;
      witness.remarks.push_back("with the two threads' parts exchanged, this gives " +
                                std::string(headlineOf(outcome)));
      return true;
    }
    return false;
  }

  bool addWitness(std::size_t model, std::vector<const Outcome*> outcomes, bool answersQuestion = false) {
    outcomes.resize(std::min(outcomes.size(), kMostAlternatives));
    const ModelSearch& search = searches_[model];
    for (const auto& layer : search.layers) {
      std::vector<RawOutcome> raws;
      std::vector<const Outcome*> meanings;
      for (const auto& entry : readingsOf(*layer)) {
        const Outcome& reading = entry.second;
        const auto same = std::ranges::find_if(outcomes, [&](const Outcome* outcome) {
          // Several raw outcomes may share a row, and only some of them break a requirement or answer the
          // question.
          const bool breaks = outcome->violates && !layer->program->requirements.empty();
          const bool fits = answersQuestion ? reading.satisfiesQuestion : reading.violates || !breaks;
          return fits && reading.values == outcome->values && outcome->text == reading.text;
        });
        if (same == outcomes.end()) continue;
        raws.push_back(entry.first);
        meanings.push_back(*same);
      }
      auto found = raws.empty() ? std::nullopt : findWitness(jobOf(*layer), *search.model, raws);
      if (!found) continue;
      found->first.model = search.model->name;
      found->first.outcome = *meanings[found->second];
      witnessed_.insert(found->first.outcome.text);
      result_.models[model].witnesses.push_back(std::move(found->first));
      return true;
    }
    return false;
  }

  const std::map<RawOutcome, Outcome>& readingsOf(const Layer& layer) {
    const auto [entry, isNew] = readings_.try_emplace(&layer);
    if (!isNew) return entry->second;
    const OutcomeReader reader(*layer.program);
    for (const RawOutcome& raw : layer.findings.outcomes) {
      if (auto outcome = reader.read(raw)) entry->second.emplace(raw, std::move(*outcome));
    }
    return entry->second;
  }

  const std::vector<ModelSearch>& searches_;
  const CheckOptions& options_;
  TestResult& result_;
  std::vector<std::size_t> strongestFirst_;
  PrivateSolver solver_;
  std::set<std::string> witnessed_;
  std::map<const Layer*, std::map<RawOutcome, Outcome>> readings_;
};

}  // namespace

void explain(const std::vector<ModelSearch>& searches, const CheckOptions& options, TestResult& result) {
  if (options.witnesses == Witnesses::None) return;
  CheckOptions own = options;
  own.bounds.deadline = withGrace(options.bounds.deadline);
  try {
    Explainer explainer(searches, own, result);
    if (options.witnesses == Witnesses::Question) return explainer.explainQuestion();
    explainer.explainViolations();
    if (options.witnesses == Witnesses::Outcomes) explainer.explainOutcomes();
  } catch (const LimitReached&) {
    result.notes.emplace_back("a limit or the time-out left some explanations out");
  } catch (const std::bad_alloc&) {
    result.notes.emplace_back("lack of memory left some explanations out");
  }
}

}  // namespace jmm::checker
