#include "cli/models.hpp"

namespace jmm::cli {

Models::Models(const Options& options) : options_(options) { load(options.models); }

std::vector<std::string> Models::namesFor(Target target) const {
  if (!options_.models.empty()) return options_.models;
  if (target == Target::Java) return {"sc", "tso", "arm", "jmm"};
  return {modelOf(target)};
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

std::string modelOf(Target target) {
  return target == Target::Java ? "jmm" : target == Target::X86 ? "tso" : "arm";
}

}  // namespace jmm::cli
