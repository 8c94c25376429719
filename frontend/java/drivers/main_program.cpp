// A program with a main method.

#include "frontend/java/drivers/drivers.hpp"

namespace jmm::frontend {
namespace {

const ast::Method* mainOf(const Class& declared) {
  for (const ast::Method& method : declared.syntax->methods) {
    if (method.name.text != "main" || !method.body || !method.result || !method.result->is("void")) continue;
    if (!declared.isTop() && !method.modifiers.has("static")) continue;
    const ast::TypeName* type = method.parameters.size() == 1 ? &*method.parameters[0].type : nullptr;
    if (type != nullptr ? type->parts.back() == "String" && type->dimensions == 1
                        : declared.isTop() && method.parameters.empty())
      return &method;
  }
  return nullptr;
}

}  // namespace

Class* mainClass(World& world) {
  std::vector<Class*> classes = classesOf(world);
  classes.push_back(world.home().top);
  std::erase_if(classes, [](const Class* declared) { return mainOf(*declared) == nullptr; });
  const auto preferred = std::find_if(classes.begin(), classes.end(), [&](const Class* declared) {
    return declared->name == world.home().top->binaryName || declared->syntax->modifiers.has("public");
  });
  return preferred != classes.end() ? *preferred : classes.empty() ? nullptr : classes[0];
}

Scenario mainProgram(const FilePtr& file, Class* owner) {
  const ast::Expression* why = file->question ? &*file->question : nullptr;
  return {"", lowering(file, [owner, why](World& world, const Bounds& bounds) {
            const std::vector<Method*> methods = methodsInOrder(world, owner);
            Method* entry = *std::find_if(methods.begin(), methods.end(),
                                          [&](Method* m) { return m->syntax == mainOf(*owner); });
            Method* question = why != nullptr ? world.wrap(*why, owner, true, {}, Type::Boolean) : nullptr;
            Script script{Test::Kind::Main, entry->span, {owner}};
            script.main = [&](Evaluator& evaluator) {
              evaluator.initialise(world.home().top);
              Evaluator::Terms arguments;
              for (const JavaType& type : world.withSignature(entry)->parameters) {
                arguments.push_back(evaluator.newArray(world.classOf(type), Term::constant(0)));
              }
              evaluator.invoke(entry, arguments);
            };
            script.epilogue = [&](Evaluator& evaluator) {
              evaluator.assumeInitialised(owner);
              for (Field* field : owner->fields) {
                if (!field->isStatic || field->representation == Type::Reference) continue;
                evaluator.addColumn(field->name, evaluator.readField(field, {}), field->representation);
              }
              if (question != nullptr)
                evaluator.addCondition(evaluator.invoke(question, {}), question->span, true);
            };
            return lower(world, script, bounds);
          })};
}

}  // namespace jmm::frontend
