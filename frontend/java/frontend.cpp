#include "frontend/java/frontend.hpp"

#include "frontend/java/drivers/drivers.hpp"
#include "frontend/java/drivers/source_outlines.hpp"

namespace jmm::frontend {

namespace {

using Depth = SourceOutlines::Depth;

std::vector<subject::Found> findTests(World& world, SourceOutlines& outlines, subject::Search search) {
  const std::string stem = std::filesystem::path(world.home().syntax.source->path).stem().string();
  return subject::findTests(outlines, outlines.homeClasses(), stem, search);
}

bool isBare(const std::vector<subject::Found>& found) {
  return found.empty() || found[0].kind == subject::Kind::Class;
}

/// A scenario that fails when it is checked, and so leaves the file's other tests alone.
Scenario failing(const std::exception_ptr& failure) {
  return {"", [failure](const Bounds&) -> Program { std::rethrow_exception(failure); }};
}

}  // namespace

LoadedFile::LoadedFile(const SourcePtr& source, const LoadOptions& options)
    : world(source, options),
      question(options.question),
      blocks(world.home().syntax, question ? &*question : nullptr) {}

Lowering lowering(const FilePtr& file, std::function<Program(World&, const Bounds&)> body) {
  return [file, body = std::move(body)](const Bounds& bounds) {
    const std::lock_guard lock(file->mutex);
    file->world.deadline = bounds.deadline;
    Program program = body(file->world, bounds);
    if (file->question) program.sources.push_back(file->question->source);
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
  if (!file->blocks.names.empty()) {
    return {{Test::Kind::Threads,
             std::filesystem::path(source->path).stem().string(),
             source,
             Target::Java,
             {threadBlocks(file)}}};
  }
  // Only a class that would be bare needs its supertypes to tell: it may inherit tests, or all its methods.
  SourceOutlines names(world, Depth::Names);
  SourceOutlines linked(world, Depth::Supertypes);
  SourceOutlines& outlines = isBare(findTests(world, names, subject::Search::Named)) ? linked : names;
  const std::vector<subject::Found> all = findTests(world, outlines, subject::Search::Named);
  if (all.empty()) throw InputError(source->path, subject::kNothingToRun);
  std::vector<Test> tests;
  for (const subject::Found& found : all) {
    Test& test = tests.emplace_back(Test{Test::Kind::BareClass, found.name, source});
    if (found.kind == subject::Kind::Junit) {
      test.kind = Test::Kind::Junit;
      const Span& span = outlines.find(found.owner)->span;
      test.scenarios = {
          failing(std::make_exception_ptr(NotSupported(span, "a JUnit test under --engine solver")))};
    } else if (found.kind != subject::Kind::Class) {
      test.kind = found.kind == subject::Kind::Main ? Test::Kind::Main : Test::Kind::Jcstress;
      test.scenarios = {described(file, found)};
    } else {
      try {
        test.scenarios = bareClass(file, outlines.classOf(found.owner));
      } catch (const InputError&) {
        if (all.size() == 1) throw;
        test.scenarios = {failing(std::current_exception())};
      }
    }
  }
  return tests;
}

bool holdsTest(const SourcePtr& source, const LoadOptions& options) {
  if (std::filesystem::path(source->path).filename() == "module-info.java") return false;
  World world(source, options);
  SourceOutlines names(world, Depth::Names);
  return !world.home().syntax.threads.empty() || !findTests(world, names, subject::Search::Folder).empty();
}

}  // namespace jmm::frontend
