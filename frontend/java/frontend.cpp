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

Test::Kind kindOf(subject::Kind kind) {
  switch (kind) {
    case subject::Kind::Threads: return Test::Kind::Threads;
    case subject::Kind::Main: return Test::Kind::Main;
    case subject::Kind::Junit: return Test::Kind::Junit;
    case subject::Kind::Class: return Test::Kind::Class;
    case subject::Kind::Jcstress:
    case subject::Kind::Termination: break;
  }
  return Test::Kind::Jcstress;
}

/// For a kind of test that only the explorer runs.
Lowering refusal(const FilePtr& file, const Span& span, const char* kind) {
  return lowering(file, [span, kind](World&, const Bounds&) -> Program {
    throw NotSupported(span, kind, " by the solver");
  });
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
    return {{Test::Kind::Threads, std::filesystem::path(source->path).stem().string(), source, Target::Java,
             threadBlocks(file)}};
  }
  // Only a class that would be bare needs its supertypes to tell: it may inherit tests, or all its methods.
  SourceOutlines names(world, Depth::Names);
  SourceOutlines linked(world, Depth::Supertypes);
  SourceOutlines& outlines = isBare(findTests(world, names, subject::Search::Named)) ? linked : names;
  const std::vector<subject::Found> all = findTests(world, outlines, subject::Search::Named);
  if (all.empty()) throw InputError(source->path, subject::kNothingToRun);
  std::vector<Test> tests;
  for (const subject::Found& found : all) {
    Test& test = tests.emplace_back(Test{kindOf(found.kind), found.name, source});
    if (test.kind == Test::Kind::Junit || test.kind == Test::Kind::Class) {
      test.lower = refusal(file, outlines.find(found.owner)->span,
                           test.kind == Test::Kind::Junit ? "a JUnit test" : "a class with no test in it");
    } else {
      test.lower = described(file, found);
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
