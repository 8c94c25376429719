#include "cli/models.hpp"

namespace jmm::cli {

Models::Models(const Options& options) : options_(options) { load(options.models); }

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

std::vector<checker::ModelPtr> Models::load(const std::vector<std::string>& names) {
  const std::lock_guard lock(mutex_);
  std::vector<checker::ModelPtr> models;
  for (const std::string& name : names) {
    checker::ModelPtr& model = loaded_[name];
    if (!model) model = checker::loadModel(name, {options_.target, options_.variants, options_.includePath});
    models.push_back(model);
  }
  return models;
}

}  // namespace jmm::cli
