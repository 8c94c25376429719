#include "checker/solver/search/model_search.hpp"

#include <algorithm>

#include "checker/solver/search/causality.hpp"
#include "core/program/mapping.hpp"
#include "core/program/outcome_reader.hpp"
#include "core/result/outcome_limits.hpp"

namespace jmm::checker {
namespace {

bool deepens(const Findings& findings) {
  return std::ranges::any_of(findings.gaps, [](const Gap& gap) { return gap.deepens; });
}

bool isWithinJava(const Model& model) { return model.builtIn && findModel(model.name)->withinJava; }

/// The same place under another mapping. A mapping adds and drops nothing but fences.
Stop sameStop(const Program& from, const Program& to, Stop stop) {
  const auto codeOf = [&](const Program& program) -> const Code& {
    return index(stop.thread) < program.threads.size() ? program.threads[index(stop.thread)].code
                                                       : program.epilogue;
  };
  const auto kind = instructionAt(from, stop).action.index();
  const auto isLike = [&](const Instruction& instruction) { return instruction.action.index() == kind; };
  auto earlier = std::count_if(codeOf(from).begin(), codeOf(from).begin() + stop.instruction, isLike);
  const auto found =
      std::ranges::find_if(codeOf(to), [&](const Instruction& one) { return isLike(one) && earlier-- == 0; });
  return {stop.thread, static_cast<std::uint32_t>(found - codeOf(to).begin())};
}

void deepen(ModelSearch& search, LayerPtr layer) {
  search.stopped = layer->limit.has_value();
  search.finished = search.stopped || !deepens(layer->findings);
  search.gaps.clear();
  if (search.stopped) {
    search.gaps.push_back(*layer->limit);
  } else {
    search.layers.clear();
    for (const Gap& gap : layer->findings.gaps) search.gaps.push_back(gap.text);
    std::ranges::sort(search.gaps);
  }
  if (layer->program) search.layers.push_back(std::move(layer));
}

void addOutcomes(const Layer& from, Layer& to) {
  if (from.limit) to.limit = from.limit;
  for (RawOutcome outcome : from.findings.outcomes) {
    if (outcome.stop) outcome.stop = sameStop(*from.program, *to.program, *outcome.stop);
    to.findings.outcomes.insert(to.findings.outcomes.end(), std::move(outcome));
  }
  if (to.findings.gaps.empty()) to.findings.gaps = from.findings.gaps;
}

void include(LayerPtr from, Layer& to) {
  addOutcomes(*from, to);
  if (from->program) to.included = std::move(from);
}

}  // namespace

ProgramPtr Programs::at(int unroll) {
  if (const auto known = lowered_.find(unroll); known != lowered_.end()) return known->second;
  bounds_.unroll = unroll;
  auto program = std::make_shared<const Program>(lower_(bounds_));
  return lowered_[unroll] = std::move(program);
}

ProgramPtr Programs::at(int unroll, const Model& model) {
  ProgramPtr program = at(unroll);
  if (program->target != Target::Java || model.target == Target::Java) return program;
  ProgramPtr& mapped = mapped_[{unroll, model.target.value()}];
  if (!mapped) mapped = std::make_shared<const Program>(mapProgram(*program, *model.target));
  return mapped;
}

TestSearch::TestSearch(Lowering lower, const CheckOptions& options)
    : options_(options), programs_(std::move(lower), options.bounds) {}

std::vector<int> TestSearch::bounds() const {
  std::vector<int> bounds;
  for (Value bound = 1; bound < options_.bounds.unroll; bound += std::max<Value>(bound / 2, 1))
    bounds.push_back(static_cast<int>(bound));
  bounds.push_back(options_.bounds.unroll);
  return bounds;
}

std::vector<ModelSearch> TestSearch::search(const std::vector<ModelPtr>& models, const Deadline& deadline) {
  std::vector<ModelSearch> searches;
  searches.reserve(models.size());
  for (const ModelPtr& model : models) {
    searches.push_back({model});
    needsRaces_ |= model->race.has_value();
  }
  // Causality can cost far more than the other models and the races, which therefore finish first.
  for (const bool causal : {false, true}) {
    for (const ModelPtr& model : models) {
      if (causal && model->race) races(*model, deadline);
    }
    for (const int unroll : bounds()) {
      for (ModelSearch& search : searches) {
        if (!search.finished && search.model->causalOrder.has_value() == causal)
          deepen(search, layerOf(search.model, unroll, deadline));
      }
    }
  }
  for (ModelSearch& search : searches) {
    if (search.stopped && search.model->builtIn) borrowOutcomes(search, searches);
    search.raceFree = !search.layers.empty() && isKnownRaceFree(search.layers.front()->unroll);
  }
  return searches;
}

bool TestSearch::isKnownRaceFree(int unroll) const {
  const auto known = races_.find({std::string(kJavaModel), unroll});
  return known != races_.end() && known->second.complete && known->second.findings.races.empty();
}

/// Every built-in model allows what sc does, and jmm what most of them do.
void TestSearch::borrowOutcomes(ModelSearch& stopped, const std::vector<ModelSearch>& searches) {
  constexpr std::size_t kMostBorrowed = 100'000;
  std::map<int, Layer> merged;
  for (const ModelSearch& other : searches) {
    const Model& model = *other.model;
    if (&other != &stopped &&
        !(isWithinJava(model) && (model.onlyInterleaves() || stopped.model->causalOrder)))
      continue;
    for (const LayerPtr& layer : other.layers) {
      if (&other != &stopped && layer->findings.outcomes.size() > kMostBorrowed) continue;
      const Layer empty{.program = programs_.at(layer->unroll, *stopped.model),
                        .unroll = layer->unroll,
                        .model = stopped.model};
      addOutcomes(*layer, merged.try_emplace(layer->unroll, empty).first->second);
    }
  }
  stopped.layers.clear();
  for (auto& entry : merged) stopped.layers.push_back(std::make_shared<const Layer>(std::move(entry.second)));
}

LayerPtr TestSearch::layerOf(const ModelPtr& model, int unroll, const Deadline& deadline) {
  if (const auto known = builtIn_.find({model->name, unroll}); known != builtIn_.end()) return known->second;
  auto layer = std::make_shared<Layer>(Layer{.unroll = unroll, .model = model});
  try {
    run(*model, *layer, deadline);
  } catch (const LimitReached& limit) {
    layer->limit = limit.what();
  } catch (const std::bad_alloc&) {
    layer->limit = "memory ran out; make the test smaller";
  }
  reserved_ =
      std::max(reserved_, secondsToReport(layer->findings.size.values + layer->findings.size.printed));
  if (model->builtIn) builtIn_[{model->name, unroll}] = layer;
  return layer;
}

void TestSearch::run(const Model& model, Layer& layer, const Deadline& deadline) {
  layer.program = programs_.at(layer.unroll, model);
  const Job job{*layer.program, layer.unroll, options_.optimisations, deadline.earlierBy(reserved_)};
  if (isSequential(model, job.unroll, deadline)) {
    layer.searched = false;
    include(layerOf(loadModel(kSequentialModel), job.unroll, deadline), layer);
  } else if (model.causalOrder) {
    runCausal(model, job, layer);
  } else {
    enumerateOutcomes(job, model, layer.findings);
    if (!model.builtIn) checkForThinAir(job, model, layer.findings);
  }
  // With no execution, every requirement would hold for no reason.
  if (layer.findings.outcomes.empty() && layer.findings.gaps.empty())
    layer.findings.gaps.push_back({"the model allows no execution of this program"});
}

/// Java gives a race-free program no outcome but those of sc, and so does hardware that implements Java.
bool TestSearch::isSequential(const Model& model, int unroll, const Deadline& deadline) {
  const ProgramPtr program = programs_.at(unroll);
  if (!options_.optimisations.raceFreeIsSc || !isWithinJava(model) || model.onlyInterleaves() ||
      program->target != Target::Java || racy_)
    return false;
  // Looking for races only for this pays where they are unlikely.
  if ((!needsRaces_ && !hasAny<Lock>(*program)) || !usesOnlyJlsModes(*program)) return false;
  const RaceSearch& search = racesAt(*loadModel(kJavaModel), unroll, deadline);
  racy_ = !search.complete || !search.findings.races.empty() || search.findings.internal;
  return !racy_;
}

void TestSearch::runCausal(const Model& model, const Job& job, Layer& layer) {
  enumerateOutcomes(job, withoutCausalCycles(model), layer.findings);
  if (deepens(layer.findings) && job.unroll < options_.bounds.unroll) return;
  if (!enumerateCyclicOutcomes(job, model, layer.findings) || !model.builtIn) return;

  // JLS 17.4.8 is known to forbid some reorderings that real chips make. A verdict for Java has to
  // cover those, so what the Arm mapping allows counts as legal.
  include(layerOf(loadModel(factsOf(Target::Arm).model), job.unroll, job.deadline), layer);
}

const RaceSearch& TestSearch::racesAt(const Model& java, int unroll, const Deadline& deadline) {
  const auto [entry, isNew] = races_.try_emplace({java.name, unroll});
  RaceSearch& search = entry->second;
  if (!isNew) return search;
  try {
    search.program = programs_.at(unroll);
    findRaces({*search.program, unroll, options_.optimisations, deadline.earlierBy(reserved_)},
              raceModel(java), search.findings);
    search.complete = true;
  } catch (const LimitReached&) {
    search.complete = false;
  } catch (const std::bad_alloc&) {
    search.complete = false;
  }
  return search;
}

const RaceSearch& TestSearch::races(const Model& java, const Deadline& deadline) {
  const RaceSearch* deepest = nullptr;
  for (const int unroll : bounds()) {
    const RaceSearch& search = racesAt(java, unroll, deadline);
    if (search.complete || deepest == nullptr) deepest = &search;
    if (!search.complete || !search.findings.deepens) break;
  }
  ensure(deepest != nullptr, "there is no bound");
  return *deepest;
}

}  // namespace jmm::checker
