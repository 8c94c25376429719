#include "frontend/java/frontend.hpp"

#include "frontend/java/drivers/drivers.hpp"
#include "frontend/java/syntax/parser.hpp"

namespace jmm::frontend {

LoadedFile::LoadedFile(const SourcePtr& source, const LoadOptions& options) : world(source, options) {
  if (!options.question) return;
  questionSource = makeSource("--why", *options.question);
  question = parseExpression(*questionSource);
}

Lowering lowering(const FilePtr& file, std::function<Program(World&, const Bounds&)> body) {
  return [file, body = std::move(body)](const Bounds& bounds) {
    const std::lock_guard lock(file->mutex);
    file->world.deadline = bounds.deadline;
    Program program = body(file->world, bounds);
    if (file->questionSource) program.sources.push_back(file->questionSource);
    return program;
  };
}

std::vector<Class*> classesOf(World& world) {
  std::vector<Class*> all{world.home().top};
  for (std::size_t next = 0; next < all.size(); ++next) {
    Class* owner = all[next];
    for (const ast::Class& syntax : owner->syntax->classes) all.push_back(owner->nested.at(syntax.name.text));
  }
  all.erase(all.begin());
  return all;
}

std::string dottedName(const Class& declared) {
  return declared.parent->isTop() ? declared.name : dottedName(*declared.parent) + "." + declared.name;
}

std::vector<Method*> methodsInOrder(World& world, Class* declared) {
  world.complete(declared);
  std::vector<Method*> methods;
  for (Class* ancestor : declared->ancestors) {
    if (ancestor->isLibrary) continue;
    world.complete(ancestor);
    std::vector<Method*> own;
    for (const auto& [name, method] : ancestor->methods) {
      if (method->syntax == nullptr || method->role != Method::Role::Ordinary || method->span.file->builtIn)
        continue;
      const auto visible = ancestor == declared ? std::vector{method} : world.findMethods(declared, name);
      if (std::find(visible.begin(), visible.end(), method) != visible.end()) own.push_back(method);
    }
    std::sort(own.begin(), own.end(), [](const Method* a, const Method* b) { return a->syntax < b->syntax; });
    methods.insert(methods.begin(), own.begin(), own.end());
  }
  return methods;
}

Method* plainConstructor(World& world, Class* declared) {
  world.complete(declared);
  if (declared->isAbstract || declared->outerClass != nullptr || declared->is(ast::Class::Kind::Enum))
    return nullptr;
  const auto [first, last] = declared->methods.equal_range("<init>");
  for (auto entry = first; entry != last; ++entry) {
    const ast::Method* syntax = entry->second->syntax;
    if (syntax != nullptr && !syntax->compact ? syntax->parameters.empty()
                                              : declared->syntax->components.empty())
      return entry->second;
  }
  return nullptr;
}

std::vector<Test> loadJava(const SourcePtr& source, const LoadOptions& options) {
  const auto file = std::make_shared<LoadedFile>(source, options);
  World& world = file->world;
  const ast::Unit& unit = world.home().syntax;
  const std::string stem = std::filesystem::path(source->path).stem().string();
  const auto test = [&](Test::Kind kind, std::string name, std::vector<Scenario> scenarios) {
    return Test{kind, std::move(name), source, Target::Java, std::move(scenarios)};
  };
  if (unit.questions.size() > 1)
    throw InputError(unit.questions[1].span, "a file can have only one 'exists'; join them with || or &&");
  if (!unit.threads.empty()) return {test(Test::Kind::Threads, stem, {threadBlocks(file)})};
  for (const auto* expressions : {&unit.observed, &unit.questions, &unit.requirements}) {
    if (!expressions->empty())
      throw InputError(expressions->front().span, "this needs thread blocks, and the file has none");
  }
  std::vector<Test> tests;
  for (Class* declared : classesOf(world)) {
    if (isJcstressTest(*declared))
      tests.push_back(test(Test::Kind::Jcstress, dottedName(*declared), {jcstressTest(file, declared)}));
  }
  if (!tests.empty()) return tests;
  if (Class* owner = mainClass(world)) return {test(Test::Kind::Main, stem, {mainProgram(file, owner)})};
  return {test(Test::Kind::BareClass, stem, bareClass(file))};
}

bool holdsTest(const SourcePtr& source, const LoadOptions& options) {
  if (std::filesystem::path(source->path).filename() == "module-info.java") return false;
  World world(source, options);
  const std::vector<Class*> classes = classesOf(world);
  return !world.home().syntax.threads.empty() || mainClass(world) != nullptr ||
         std::any_of(classes.begin(), classes.end(),
                     [](const Class* declared) { return isJcstressTest(*declared); });
}

}  // namespace jmm::frontend
