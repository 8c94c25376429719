#include <fmt/format.h>
#include <fmt/ranges.h>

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
  model.anyTarget = name == kSequentialModel;
  model.target = options.target;
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace

ModelPtr loadModel(std::string_view nameOrPath, const ModelOptions& options) {
  const std::string name(nameOrPath);
  if (name.find('.') != std::string::npos) return build(readSource(name), name, options);
  const ModelFacts* facts = findModel(name);
  if (facts == nullptr) {
    throw InputError("--model", fmt::format("there is no model '{}'; choose {} or the path of a .cat file",
                                            name, fmt::join(modelNames(), ", ")));
  }
  // Each is parsed once, and only if it is used.
  static std::mutex mutex;
  static std::map<std::string, ModelPtr> parsed;
  const std::scoped_lock lock(mutex);
  ModelPtr& model = parsed[name];
  if (!model) model = build(builtInCat(name + ".cat"), name, {facts->target});
  return model;
}

}  // namespace jmm::checker
