#include "checker/cat/interpreter.hpp"
#include "program/errors.hpp"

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

template <int>
ModelPtr once(const std::string& name, Target target) {
  static const ModelPtr kModel = build(builtInCat(name + ".cat"), name, {target});
  return kModel;
}

}  // namespace

ModelPtr loadModel(const std::string& name, const ModelOptions& options) {
  if (name.ends_with(".cat")) return build(readSource(name), name, options);
  // Each is parsed once, and only if it is used.
  if (name == "sc") return once<0>(name, Target::Java);
  if (name == "tso") return once<1>(name, Target::X86);
  if (name == "arm") return once<2>(name, Target::Arm);
  if (name == "jmm") return once<3>(name, Target::Java);
  throw InputError("--model",
                   "there is no model '" + name + "'; choose sc, tso, arm, jmm or the path of a .cat file");
}

}  // namespace jmm::checker
