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

/// A test with no Subject yet.
CompiledTest blank(const ClassPath& base, std::vector<std::string> onDisk,
                   std::map<std::string, classfile::Bytes> files, SourcesPtr sources) {
  const classfile::ContainerPtr inMemory = classfile::inMemory(std::move(files));
  return {{}, base.with(inMemory), std::move(sources), nullptr, inMemory, std::move(onDisk)};
}

/// `first` is a folder or a jar of the user's own classes, or empty.
CompiledTest blank(const CompileOptions& options, const std::string& first,
                   std::map<std::string, classfile::Bytes> files) {
  std::vector<std::string> entries = options.classPath;
  // As an entry of the class path, a jar also brings those that its manifest names.
  if (!first.empty()) entries.insert(entries.begin(), first);
  const ClassPath base(options.jdk, entries);
  return blank(first.empty() ? base : base.with(classfile::openContainer(first)),
               classfile::expandClassPath(entries), std::move(files),
               std::make_shared<Sources>(options.sourcePath));
}

std::vector<CompiledTest> testsIn(const CompiledTest& shared, const std::vector<std::string>& names,
                                  const std::string& stem, Search search) {
  ClassOutlines outlines(shared.classes, shared.sources);
  std::vector<CompiledTest> tests;
  for (const Found& found : findTests(outlines, names, stem, search)) {
    CompiledTest& test = tests.emplace_back(shared);
    test.subject = {found.kind, "", found.owner};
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
    for (std::size_t i = 0; i < inputs.size(); ++i)
      files[i].failure = attempt([&] { add(inputs[i], files[i]); });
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

  /// Of the forms that are tried, the first that compiles counts, or else the error of the last.
  void add(const SourceInput& input, CompiledFile& file) {
    const Sequel sequel = [this, &input, &file](const SourceJob& job, const JavacResult& result) {
      if (!file.tests.empty()) return;
      file.tests = read(job, result, input.search);
      if (!options_.question || job.hasThreads()) return;
      for (CompiledTest& test : file.tests) {
        if (!test.failure) test.failure = attempt([&] { ask(job, test); });
      }
    };
    SourceJob job(input.source, options_);
    if (options_.prefersInstances && job.hasThreads() && !job.translation()->hasHandles()) {
      for (const Form form : {Form::Instance, Form::InnerClasses})
        enqueue(SourceJob(input.source, options_, form), file.failure, sequel);
    }
    enqueue(std::move(job), file.failure, sequel);
  }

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

  [[nodiscard]] std::vector<CompiledTest> read(const SourceJob& job, const JavacResult& result,
                                               Search search) const {
    std::map<std::string, classfile::Bytes> files;
    for (const JavacResult::Class& made : result.classes)
      files[made.name + std::string(kExtension)] = classfile::Bytes::of(made.bytes);
    CompiledTest shared = blank(base_, job.job().classPath, std::move(files), job.accept(result));
    const std::string& path = job.source()->path;
    const std::string stem = fs::path(path).stem();
    if (job.hasThreads()) {
      ClassOutlines outlines(shared.classes, shared.sources);
      shared.subject = job.translation()->describe(*outlines.find(job.translation()->wrapper()));
      shared.subject.name = stem;
      return {shared};
    }
    std::vector<std::string> own;
    for (const JavacResult::Class& made : result.classes) {
      if (made.source == path) own.push_back(made.name);
    }
    std::vector<CompiledTest> tests = testsIn(shared, own, stem, search);
    if (tests.empty() && search == Search::Named) throw InputError(path, kNothingToRun);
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

std::vector<CompiledTest> openNamed(const CompiledTest& shared, const classfile::ClassFile& file,
                                    const CompileOptions& options) {
  if (options.question) throw InputError("--why", "this needs a source file, and not a compiled class");
  // Its member classes, as in its source file.
  std::vector<std::string> names{std::string(file.name)};
  for (std::size_t next = 0; next < names.size(); ++next) {
    const classfile::ClassFilePtr outer = shared.classes.find(names[next]).file;
    for (const auto& nested : outer ? outer->innerClasses() : std::vector<classfile::InnerClass>{}) {
      if (nested.outer == outer->name && std::ranges::count(names, nested.inner) == 0)
        names.emplace_back(nested.inner);
    }
  }
  std::vector<CompiledTest> tests = testsIn(shared, names, classfile::shortName(file.name), Search::Named);
  if (tests.empty())
    throw InputError(file.origin, "there is nothing to run: the class has no test, no main and no methods");
  return tests;
}

std::vector<CompiledTest> openClassFile(const std::string& path, const CompileOptions& options) {
  const classfile::Bytes bytes = classfile::readBytes(path);
  const classfile::ClassFile file(bytes, path);
  const fs::path folder = fs::absolute(path).lexically_normal().parent_path();
  const std::string package(classfile::packageOf(file.name));
  std::map<std::string, classfile::Bytes> own{{fmt::format("{}{}", file.name, kExtension), bytes}};
  if (package.empty() || folder.string().ends_with("/" + package)) {
    return openNamed(
        blank(options, folder.string().substr(0, folder.string().size() - package.size()), std::move(own)),
        file, options);
  }
  // The file is not in the folder of its package, so only what lies beside it can be found.
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kExtension)
      own.emplace(package + "/" + entry.path().filename().string(), classfile::readBytes(entry.path()));
  }
  return openNamed(blank(options, "", std::move(own)), file, options);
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
  std::vector<std::string> names;
  for (const std::string& file : classfile::openContainer(path)->list()) {
    if (file.ends_with(kExtension) && !file.starts_with("META-INF/") && !file.ends_with("-info.class"))
      names.push_back(file.substr(0, file.size() - kExtension.size()));
  }
  return testsIn(blank(options, path, {}), names, "", Search::Library);
}

std::vector<CompiledTest> openClass(const std::string& name, const CompileOptions& options) {
  const CompiledTest shared = blank(options, "", {});
  for (std::string internal = classfile::internalName(name);; internal[internal.rfind('/')] = '$') {
    if (const classfile::ClassFilePtr file = shared.classes.find(internal).file)
      return openNamed(shared, *file, options);
    if (internal.find('/') == std::string::npos) break;
  }
  throw InputError("--class",
                   fmt::format("there is no class {} in the JDK or on the class path; give its full "
                               "name, and its jar or folder with --class-path",
                               name));
}

}  // namespace jmm::subject
