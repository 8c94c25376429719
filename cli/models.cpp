#include "cli/models.hpp"

namespace jmm::cli {

Models::Models(const Options& options) : options_(options) {
  for (const std::string& name : options.models) {
    if (findModel(name) == nullptr) load(name);
  }
}

std::vector<std::string> Models::namesFor(Target target) const {
  return options_.models.empty() ? defaultModels(target) : options_.models;
}

std::vector<Target> Models::machines() const {
  if (options_.target) return {*options_.target};
  std::vector<Target> targets;
  for (const auto& names : {options_.models, defaultModels(Target::Java)}) {
    for (const std::string& name : names) {
      const ModelFacts* model = findModel(name);
      if (model != nullptr && model->target != Target::Java) targets.push_back(model->target);
    }
    if (!targets.empty()) break;
  }
  return targets;
}

checker::ModelPtr Models::load(const std::string& name) {
  const std::lock_guard lock(mutex_);
  checker::ModelPtr& model = loaded_[name];
  if (!model) model = checker::loadModel(name, {options_.target, options_.variants, options_.includePath});
  return model;
}

}  // namespace jmm::cli
