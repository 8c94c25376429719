#include <map>
#include <mutex>

#include "checker/solver/cat/interpreter.hpp"
#include "core/result/errors.hpp"

namespace jmm::checker {

namespace {

ModelPtr build(const SourcePtr& source, const std::string& name, const ModelOptions& options) {
  Model model = interpretCat(source, options);
  model.name = name;
  model.builtIn = source->builtIn;
  model.anyTarget = name == "sc";
  model.target = options.target;
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace

ModelPtr loadModel(const std::string& name, const ModelOptions& options) {
  if (name.ends_with(".cat")) return build(readSource(name), name, options);
  static const std::map<std::string, Target> kTargets{
      {"sc", Target::Java}, {"tso", Target::X86}, {"arm", Target::Arm}, {"jmm", Target::Java}};
  if (!kTargets.contains(name)) {
    throw InputError("--model",
                     "there is no model '" + name + "'; choose sc, tso, arm, jmm or the path of a .cat file");
  }
  // Each is parsed once, and only if it is used.
  static std::mutex mutex;
  static std::map<std::string, ModelPtr> parsed;
  const std::scoped_lock lock(mutex);
  ModelPtr& model = parsed[name];
  if (!model) model = build(builtInCat(name + ".cat"), name, {kTargets.at(name)});
  return model;
}

}  // namespace jmm::checker
