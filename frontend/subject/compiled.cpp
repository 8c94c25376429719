#include "frontend/subject/compiled.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "frontend/classfile/names.hpp"
#include "frontend/subject/class_outlines.hpp"
#include "frontend/subject/jcstress.hpp"
#include "frontend/subject/source_job.hpp"

namespace jmm::subject {
namespace {

namespace fs = std::filesystem;
using classfile::ClassPath;

constexpr std::string_view kExtension = ".class";

/// Runs `step`, and gives what it throws for bad input or at a limit.
std::exception_ptr attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const InputError&) {
    return std::current_exception();
  } catch (const LimitReached&) {
    return std::current_exception();
  }
  return nullptr;
}

std::vector<CompiledTest> testsIn(const ClassPath& classes, const SourcesPtr& sources,
                                  const std::vector<std::string>& names, const std::string& stem,
                                  Search search) {
  ClassOutlines outlines(classes, sources);
  std::vector<CompiledTest> tests;
  for (const Found& found : findTests(outlines, names, stem, search)) {
    CompiledTest& test = tests.emplace_back(CompiledTest{{found.kind, "", found.owner}, classes, sources});
    test.failure = attempt([&] { test.subject = found.describe(outlines); });
    test.subject.name = found.name;
  }
  return tests;
}

class Batch {
 public:
  explicit Batch(const CompileOptions& options) : options_(options), base_(options.jdk, options.classPath) {}

  std::vector<CompiledFile> compile(const std::vector<SourceInput>& inputs) {
    std::vector<CompiledFile> files(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      files[i].failure = attempt([&] {
        enqueue(SourceJob(inputs[i].source, options_), files[i].failure,
                [&, i](const SourceJob& job, const JavacResult& result) {
                  files[i].tests = read(job, result, inputs[i].search);
                  if (!options_.question || job.hasThreads()) return;
                  for (CompiledTest& test : files[i].tests) {
                    if (!test.failure) test.failure = attempt([&] { ask(job, test); });
                  }
                });
      });
    }
    while (!queue_.empty()) runQueue();
    return files;
  }

 private:
  using Sequel = std::function<void(const SourceJob&, const JavacResult&)>;
  struct Queued {
    SourceJob job;
    std::exception_ptr* failure;
    Sequel sequel;
  };

  void enqueue(SourceJob job, std::exception_ptr& failure, Sequel sequel) {
    queue_.push_back({std::move(job), &failure, std::move(sequel)});
  }

  void runQueue() {
    const std::vector<Queued> queue = std::exchange(queue_, {});
    std::vector<JavacJob> jobs;
    jobs.reserve(queue.size());
    for (const Queued& queued : queue) jobs.push_back(queued.job.job());
    const std::vector<JavacResult> results = runJavac(*options_.jdk, jobs, options_.deadline);
    for (std::size_t i = 0; i < queue.size(); ++i) {
      *queue[i].failure = attempt([&] {
        if (i >= results.size()) options_.deadline.expire();
        queue[i].sequel(queue[i].job, results[i]);
      });
    }
  }

  [[nodiscard]] ClassPath classesOf(const JavacResult& result) const {
    std::map<std::string, classfile::Bytes> files;
    for (const JavacResult::Class& made : result.classes)
      files[made.name + std::string(kExtension)] = classfile::Bytes::of(made.bytes);
    return base_.with(classfile::inMemory(std::move(files)));
  }

  [[nodiscard]] std::vector<CompiledTest> read(const SourceJob& job, const JavacResult& result,
                                               Search search) const {
    const SourcesPtr sources = job.accept(result);
    const ClassPath classes = classesOf(result);
    const std::string& path = job.source()->path;
    const std::string stem = fs::path(path).stem();
    if (job.hasThreads()) {
      ClassOutlines outlines(classes, sources);
      Subject subject = job.translation()->describe(*outlines.find(job.translation()->wrapper()));
      subject.name = stem;
      return {{std::move(subject), classes, sources}};
    }
    std::vector<std::string> own;
    for (const JavacResult::Class& made : result.classes) {
      if (made.source == path) own.push_back(made.name);
    }
    std::vector<CompiledTest> tests = testsIn(classes, sources, own, stem, search);
    if (tests.empty() && search == Search::Named)
      throw InputError(path,
                       "the file has nothing to check: no thread blocks, no test, no main and no class");
    return tests;
  }

  /// Only a compiled test tells in which class --why is asked, so its file is compiled again.
  void ask(SourceJob job, CompiledTest& test) {
    const auto result = test.subject.kind == Kind::Jcstress ? resultOf(test.subject) : std::nullopt;
    if (!result && test.subject.kind != Kind::Main)
      throw InputError("--why", fmt::format("the test {} has no result to ask about", test.subject.name));
    const std::string owner = result ? result->second : test.subject.owner;
    job.ask(owner, !result);
    enqueue(std::move(job), test.failure,
            [this, &test, owner, result](const SourceJob& asked, const JavacResult& made) {
              const std::vector<CompiledTest> again = read(asked, made, Search::Named);
              if (std::ranges::count(made.classes, owner, &JavacResult::Class::name) == 0)
                throw InputError("--why",
                                 fmt::format("this needs the source of {}", classfile::binaryName(owner)));
              test = *std::ranges::find_if(
                  again, [&](const CompiledTest& other) { return other.subject.name == test.subject.name; });
              test.subject.question =
                  asked.question(owner, result ? std::optional(result->first) : std::nullopt);
            });
  }

  const CompileOptions& options_;
  ClassPath base_;
  std::vector<Queued> queue_;
};

std::vector<CompiledTest> openNamed(const ClassPath& classes, const classfile::ClassFile& file,
                                    const CompileOptions& options) {
  if (options.question) throw InputError("--why", "this needs a source file, and not a compiled class");
  // Its member classes, as in its source file.
  std::vector<std::string> names{std::string(file.name)};
  for (std::size_t next = 0; next < names.size(); ++next) {
    const classfile::ClassFilePtr outer = classes.find(names[next]).file;
    for (const auto& nested : outer ? outer->innerClasses() : std::vector<classfile::InnerClass>{}) {
      if (nested.outer == outer->name && std::ranges::count(names, nested.inner) == 0)
        names.emplace_back(nested.inner);
    }
  }
  std::vector<CompiledTest> tests = testsIn(classes, std::make_shared<Sources>(options.sourcePath), names,
                                            classfile::shortName(file.name), Search::Named);
  if (tests.empty()) throw InputError(file.origin, "a local or anonymous class cannot be checked by itself");
  return tests;
}

std::vector<CompiledTest> openClassFile(const std::string& path, const CompileOptions& options) {
  const classfile::Bytes bytes = classfile::readBytes(path);
  const classfile::ClassFile file(bytes, path);
  const fs::path folder = fs::absolute(path).lexically_normal().parent_path();
  const std::string package(classfile::packageOf(file.name));
  ClassPath classes(options.jdk, options.classPath);
  std::map<std::string, classfile::Bytes> own{{fmt::format("{}{}", file.name, kExtension), bytes}};
  if (package.empty() || folder.string().ends_with("/" + package)) {
    classes = classes.with(
        classfile::openContainer(folder.string().substr(0, folder.string().size() - package.size())));
  } else {
    // The file is not in the folder of its package, so only what lies beside it can be found.
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      if (entry.path().extension() == kExtension)
        own.emplace(package + "/" + entry.path().filename().string(), classfile::readBytes(entry.path()));
    }
  }
  return openNamed(classes.with(classfile::inMemory(std::move(own))), file, options);
}

}  // namespace

std::vector<CompiledFile> compileAll(const std::vector<SourceInput>& inputs, const CompileOptions& options) {
  return Batch(options).compile(inputs);
}

std::vector<CompiledTest> compile(const SourcePtr& source, const CompileOptions& options) {
  CompiledFile file = std::move(compileAll({{source}}, options)[0]);
  if (file.failure) std::rethrow_exception(file.failure);
  return std::move(file.tests);
}

std::vector<CompiledTest> openCompiled(const std::string& path, const CompileOptions& options) {
  std::string extension = fs::path(path).extension();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  if (extension == kExtension) return openClassFile(path, options);
  if (options.question) throw InputError("--why", "this needs a source file, and not compiled classes");
  const classfile::ContainerPtr files = classfile::openContainer(path);
  // As an entry of the class path, a jar also brings those that its manifest names.
  std::vector<std::string> entries = options.classPath;
  entries.push_back(path);
  std::vector<std::string> names;
  for (const std::string& file : files->list()) {
    if (file.ends_with(kExtension) && !file.starts_with("META-INF/") && !file.ends_with("-info.class"))
      names.push_back(file.substr(0, file.size() - kExtension.size()));
  }
  return testsIn(ClassPath(options.jdk, entries).with(files), std::make_shared<Sources>(options.sourcePath),
                 names, "", Search::Library);
}

std::vector<CompiledTest> openClass(const std::string& name, const CompileOptions& options) {
  const ClassPath classes(options.jdk, options.classPath);
  for (std::string internal = classfile::internalName(name);; internal[internal.rfind('/')] = '$') {
    if (const classfile::ClassFilePtr file = classes.find(internal).file)
      return openNamed(classes, *file, options);
    if (internal.find('/') == std::string::npos) break;
  }
  throw InputError("--class",
                   fmt::format("there is no class {} in the JDK or on the class path; give its full "
                               "name, and its jar or folder with --class-path",
                               name));
}

}  // namespace jmm::subject
