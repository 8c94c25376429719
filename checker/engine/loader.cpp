#include "checker/engine/loader.hpp"

#include <algorithm>
#include <future>

#include "checker/engine/refusals.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm::engine {
namespace {

using CompiledTests = std::vector<subject::CompiledTest>;

std::exception_ptr needsSource(const std::string& input) {
  return std::make_exception_ptr(InputError(
      input,
      "a compiled class is not supported by the solver, which reads source; it needs the explorer, and so "
      "does not go with --engine solver, --run native, --compare, --campaign or --emit cpp, litmus and asm"));
}

std::vector<Case> casesOf(const CompiledTests& tests, const std::string& file,
                          const std::exception_ptr& refusal) {
  std::vector<Case> cases;
  cases.reserve(tests.size());
  for (const subject::CompiledTest& test : tests) {
    cases.push_back({.name = test.subject.name, .file = file, .refusal = refusal, .compiled = [test] {
                       if (test.failure) std::rethrow_exception(test.failure);
                       return test;
                     }});
  }
  return cases;
}

Case caseOf(Test test) {
  return {test.name, test.source->path, test.target, test.kind == Test::Kind::Litmus, std::move(test)};
}

Case named(std::vector<Case> cases, const std::string& file, const std::string& name) {
  const auto same = std::ranges::find(cases, name, &Case::name);
  if (same == cases.end()) throw InputError(file, "the compiled file has no test " + name);
  return std::move(*same);
}

/// Only class files tell which JUnit tests there are: they may be inherited, or have sets of arguments. A
/// class with no test in sight may inherit some.
bool needsClassFiles(const Test& test) {
  return test.kind == Test::Kind::Junit || test.kind == Test::Kind::Class;
}

}  // namespace

const Test& Case::forSolver() const {
  if (!parsed) std::rethrow_exception(refusal);
  return *parsed;
}

Loader::Loader(const Settings& settings, std::vector<SourceName> batch)
    : settings_(settings), compiler_(settings, std::move(batch)) {
  for (const std::string& entry : classfile::expandClassPath(settings.classPath))
    classPath_.push_back(classfile::openContainer(entry));
}

std::vector<Case> Loader::source(const SourceName& name, const Deadline& deadline) {
  const subject::SourceInput input{readSource(name.path), name.search};
  std::vector<Case> cases = read(input, {}, deadline);
  for (Case& one : cases) {
    one.reload = [this, input, test = one.name](const std::vector<SourcePtr>& edited, const Deadline& until) {
      const auto own = std::ranges::find(edited, input.source->path, &SourceFile::path);
      return named(read({own != edited.end() ? *own : input.source, input.search}, edited, until),
                   input.source->path, test);
    };
  }
  return cases;
}

std::vector<Test> Loader::parse(const subject::SourceInput& input, const std::vector<SourcePtr>& edited,
                                const Deadline& deadline) const {
  const auto isOnClassPath = [this](const std::string& name) {
    return std::ranges::any_of(classPath_,
                               [&](const auto& files) { return files->read(name + ".class").has_value(); });
  };
  const LoadOptions options{settings_.sourcePath,           edited,       settings_.question, deadline,
                            settings_.machine.stallSeconds, isOnClassPath};
  if (input.search == subject::Search::Folder && !frontend::holdsTest(input.source, options)) return {};
  return frontend::loadJava(input.source, options);
}

std::vector<Case> Loader::read(const subject::SourceInput& input, const std::vector<SourcePtr>& edited,
                               const Deadline& deadline) {
  const std::string& path = input.source->path;
  const std::shared_future<CompiledTests> compiled = std::async(std::launch::deferred, [this, input, edited] {
    subject::CompiledFile file = compiler_.compile(input, edited);
    if (file.failure) std::rethrow_exception(file.failure);
    return std::move(file.tests);
  });
  std::vector<Test> tests;
  try {
    tests = parse(input, edited, deadline);
  } catch (const InputError&) {
    if (settings_.engine == Engine::Solver) throw;
    const std::exception_ptr refusal = std::current_exception();
    return casesOf(afterRefusal(refusal, [&] { return compiled.get(); }), path, refusal);
  }
  if (settings_.engine != Engine::Solver && std::ranges::any_of(tests, needsClassFiles)) {
    return casesOf(
        compiled.get(), path,
        std::make_exception_ptr(InputError(path, "this kind of test is not supported by the solver")));
  }
  std::vector<Case> cases;
  for (Test& test : tests) {
    Case& one = cases.emplace_back(caseOf(std::move(test)));
    one.compiled = [compiled, path, name = one.name] {
      return named(casesOf(compiled.get(), path, nullptr), path, name).compiled();
    };
  }
  return cases;
}

Case Loader::litmus(const std::string& path, const Deadline& deadline) const {
  return caseOf(
      litmus::loadLitmus(readSource(path), {settings_.sourcePath, {}, settings_.question, deadline}));
}

void Loader::requireExplorer(const std::string& input) const {
  if (settings_.engine == Engine::Solver) std::rethrow_exception(needsSource(input));
}

std::vector<Case> Loader::classes(const std::string& path) {
  requireExplorer(path);
  return casesOf(subject::openCompiled(path, compiler_.options()), path, needsSource(path));
}

std::vector<Case> Loader::className(const std::string& name) {
  requireExplorer(name);
  return casesOf(subject::openClass(name, compiler_.options()), name, needsSource(name));
}

}  // namespace jmm::engine
