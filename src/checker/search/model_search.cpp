#include "checker/search/model_search.hpp"

#include <algorithm>

#include "checker/search/causality.hpp"
#include "program/mapping.hpp"

namespace jmm::checker {
namespace {

bool deepens(const Findings& findings) {
  return std::ranges::any_of(findings.gaps, [](const Gap& gap) { return gap.deepens; });
}

/// The same place before mapping, which adds and drops nothing but fences.
Stop unmappedStop(const Program& mapped, const Program& original, Stop stop) {
  const auto codeOf = [&](const Program& program) -> const Code& {
    return index(stop.thread) < program.threads.size() ? program.threads[index(stop.thread)].code
                                                       : program.epilogue;
  };
  const auto kind = instructionAt(mapped, stop).action.index();
  const auto isLike = [&](const Instruction& instruction) { return instruction.action.index() == kind; };
  auto earlier = std::count_if(codeOf(mapped).begin(), codeOf(mapped).begin() + stop.instruction, isLike);
  const auto found = std::ranges::find_if(
      codeOf(original), [&](const Instruction& one) { return isLike(one) && earlier-- == 0; });
  return {stop.thread, static_cast<std::uint32_t>(found - codeOf(original).begin())};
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

ScenarioSearch::ScenarioSearch(Lowering lower, const CheckOptions& options)
    : options_(options), programs_(std::move(lower), options.bounds) {}

std::vector<int> ScenarioSearch::bounds() const {
  std::vector<int> bounds;
  for (Value bound = 1; bound < options_.bounds.unroll; bound += std::max<Value>(bound / 2, 1))
    bounds.push_back(static_cast<int>(bound));
  bounds.push_back(options_.bounds.unroll);
  return bounds;
}

std::vector<ModelSearch> ScenarioSearch::search(const std::vector<ModelPtr>& models,
                                                const Deadline& deadline) {
  std::vector<ModelSearch> searches;
  searches.reserve(models.size());
  for (const ModelPtr& model : models) searches.push_back({model});
  // Causality can cost far more than the other models and the races, which therefore finish first.
  for (const bool causal : {false, true}) {
    for (const ModelPtr& model : models) {
      if (causal && model->race) races(*model, deadline);
    }
    for (const int unroll : bounds()) {
      for (ModelSearch& search : searches) {
        if (!search.finished && search.model->causalOrder.has_value() == causal)
          deepen(search, unroll, deadline);
      }
    }
  }
  return searches;
}

void ScenarioSearch::deepen(ModelSearch& search, int unroll, const Deadline& deadline) {
  auto layer = std::make_shared<Layer>(Layer{nullptr, unroll});
  try {
    run(search.model, layer, deadline);
    search.layers.clear();
    search.gaps.clear();
    for (const Gap& gap : layer->findings.gaps) search.gaps.push_back(gap.text);
    std::ranges::sort(search.gaps);
    search.finished = !deepens(layer->findings);
  } catch (const LimitReached& limit) {
    search.gaps = {limit.what()};
    search.finished = true;
  } catch (const std::bad_alloc&) {
    search.gaps = {"memory ran out; make the test smaller"};
    search.finished = true;
  }
  if (layer->program) search.layers.push_back(std::move(layer));
}

void ScenarioSearch::run(const ModelPtr& model, std::shared_ptr<Layer>& layer, const Deadline& deadline) {
  const int unroll = layer->unroll;
  if (const auto known = builtIn_.find({model->name, unroll}); known != builtIn_.end()) {
    layer = known->second;
    return;
  }
  layer->program = programs_.at(unroll, *model);
  const Job job{*layer->program, unroll, options_.optimisations, deadline};
  if (model->causalOrder) {
    runCausal(*model, job, *layer);
  } else {
    enumerateOutcomes(job, *model, layer->findings);
    if (!model->builtIn) checkForThinAir(job, *model, layer->findings);
  }
  // With no execution, every requirement would hold for no reason.
  if (layer->findings.outcomes.empty() && layer->findings.gaps.empty()) {
    layer->findings.gaps.push_back({"the model allows no execution of this program"});
  }
  if (model->builtIn) builtIn_[{model->name, unroll}] = layer;
}

std::shared_ptr<Layer> ScenarioSearch::builtInLayer(const char* name, int unroll, const Deadline& deadline) {
  auto layer = std::make_shared<Layer>(Layer{nullptr, unroll});
  run(loadModel(name), layer, deadline);
  return layer;
}

void ScenarioSearch::runCausal(const Model& model, const Job& job, Layer& layer) {
  if (model.builtIn && options_.optimisations.raceFreeIsSc && usesOnlyJlsModes(job.program)) {
    const RaceFindings& found = racesAt(model, job.unroll, job.deadline).findings;
    if (found.races.empty() && !found.internal) {
      layer.findings = builtInLayer("sc", job.unroll, job.deadline)->findings;
      return;
    }
  }
  enumerateOutcomes(job, withoutCausalCycles(model), layer.findings);
  if (deepens(layer.findings) && job.unroll < options_.bounds.unroll) return;
  if (!enumerateCyclicOutcomes(job, model, layer.findings) || !model.builtIn) return;

  // JLS 17.4.8 is known to forbid some reorderings that real chips make. A verdict for Java has to
  // cover those, so what the Arm mapping allows counts as legal.
  const auto arm = builtInLayer("arm", job.unroll, job.deadline);
  for (RawOutcome outcome : arm->findings.outcomes) {
    if (outcome.stop) outcome.stop = unmappedStop(*arm->program, job.program, *outcome.stop);
    layer.findings.outcomes.insert(std::move(outcome));
  }
  if (layer.findings.gaps.empty()) layer.findings.gaps = arm->findings.gaps;
}

const RaceSearch& ScenarioSearch::racesAt(const Model& java, int unroll, const Deadline& deadline) {
  RaceSearch& search = races_[{java.name, unroll}];
  if (search.complete) return search;
  search = {{}, programs_.at(unroll)};
  findRaces({*search.program, unroll, options_.optimisations, deadline}, raceModel(java), search.findings);
  search.complete = true;
  return search;
}

const RaceSearch& ScenarioSearch::races(const Model& java, const Deadline& deadline) {
  int reached = bounds().front();
  for (const int unroll : bounds()) {
    try {
      const bool deeper = racesAt(java, unroll, deadline).findings.deepens;
      reached = unroll;
      if (!deeper) break;
    } catch (const LimitReached&) {
      break;
    } catch (const std::bad_alloc&) {
      break;
    }
  }
  return races_[{java.name, reached}];
}

}  // namespace jmm::checker
