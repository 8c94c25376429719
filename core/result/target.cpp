#include "core/result/target.hpp"

#include <algorithm>

namespace jmm {
namespace {

template <class Table>
std::vector<std::string> namesIn(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace

std::optional<Target> findTarget(std::string_view name) {
  const auto* found = std::ranges::find(kTargets, name, &TargetFacts::name);
  return found != kTargets.end() ? std::optional(found->target) : std::nullopt;
}

const ModelFacts* findModel(std::string_view name) {
  const std::size_t place = weaknessOf(name);
  return place < kModels.size() ? &kModels.at(place) : nullptr;
}

std::size_t weaknessOf(std::string_view model) {
  return static_cast<std::size_t>(std::ranges::find(kModels, model, &ModelFacts::name) - kModels.begin());
}

std::vector<std::string> targetNames() { return namesIn(kTargets); }
std::vector<std::string> modelNames() { return namesIn(kModels); }

std::vector<std::string> defaultModels(Target target) {
  if (target != Target::Java) return {std::string(factsOf(target).model)};
  std::vector<std::string> names;
  for (const ModelFacts& model : kModels) {
    if (model.isDefault) names.emplace_back(model.name);
  }
  return names;
}

}  // namespace jmm
