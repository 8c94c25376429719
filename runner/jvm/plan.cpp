#include <fmt/format.h>

#include <algorithm>

#include "frontend/classfile/names.hpp"
#include "runner/jvm/harness.hpp"

namespace jmm::runner {
namespace {

using subject::Kind;

void forEachName(const classfile::ClassFile& file, classfile::Tag tag,
                 const std::function<void(std::string_view)>& visit) {
  for (std::size_t i = 1; i < file.poolSize(); ++i) {
    const classfile::Constant& constant = file.constant(i);
    if (constant.tag == classfile::Tag::Long || constant.tag == classfile::Tag::Double) ++i;
    if (constant.tag == tag) visit(file.utf8(constant.first));
  }
}

/// The classes that the test's owner refers to, directly or not, outside the JDK and the libraries.
std::vector<classfile::ClassFilePtr> usersClasses(const subject::CompiledTest& test) {
  std::vector<classfile::ClassFilePtr> files;
  std::set<std::string, std::less<>> seen;
  const auto visit = [&](std::string_view name) {
    if (name.starts_with('[') || !seen.emplace(name).second) return;
    const classfile::FoundClass found = test.classes.find(name);
    if (found.file && found.origin == classfile::Origin::User) files.push_back(found.file);
  };
  visit(test.subject.owner);
  for (const std::string& path : test.inMemory->list()) visit(path.substr(0, path.rfind('.')));
  for (std::size_t next = 0; next < files.size(); ++next)
    forEachName(*files[next], classfile::Tag::Class, visit);
  return files;
}

JvmPlan planOf(const subject::CompiledTest& test) {
  if (test.failure) std::rethrow_exception(test.failure);
  JvmPlan plan{test};
  for (const classfile::ClassFilePtr& file : usersClasses(test)) {
    for (const classfile::Tag tag : {classfile::Tag::Class, classfile::Tag::NameAndType})
      forEachName(*file, tag,
                  [&](std::string_view name) { plan.words.emplace(name.substr(name.rfind('/') + 1)); });
  }
  return plan;
}

}  // namespace

std::vector<subject::Column> JvmPlan::reads() const {
  const subject::Subject& subject = test.subject;
  std::vector<subject::Column> all = subject.columns;
  std::vector<subject::Condition> conditions = subject.requirements;
  if (subject.question) conditions.push_back(*subject.question);
  for (const subject::Condition& condition : conditions) {
    const bool isColumn = std::ranges::any_of(subject.columns, [&](const subject::Column& column) {
      const auto* call = std::get_if<subject::Call>(&column.value);
      return call != nullptr && call->method == condition.holds.method;
    });
    if (!isColumn) all.push_back({condition.text, condition.holds});
  }
  return all;
}

bool JvmPlan::uses(std::initializer_list<std::string_view> any) const {
  return std::ranges::any_of(any, [&](std::string_view word) { return words.contains(word); });
}

bool JvmPlan::needsOwnThreads() const {
  const Kind kind = test.subject.kind;
  const auto getsThread = [](const subject::Actor& actor) {
    return actor.handle || std::ranges::any_of(actor.body.arguments, [](const subject::Argument& argument) {
             return std::holds_alternative<subject::ActorId>(argument);
           });
  };
  const bool prints = kind == Kind::Threads && uses({"out", "err", "printStackTrace", "Logger", "IO"});
  const bool starts = (uses({"Thread"}) && uses({"start", "startVirtualThread", "unstarted"})) ||
                      std::ranges::any_of(words, [](std::string_view word) {
                        return word.find("Executor") != std::string_view::npos || word.ends_with("Async") ||
                               word.starts_with("parallel") || word.starts_with("ForkJoin") ||
                               word.starts_with("Recursive");
                      });
  return kind == Kind::Main || kind == Kind::Junit || prints || starts ||
         std::ranges::any_of(test.subject.threads, getsThread) ||
         uses({"Timer", "SubmissionPublisher", "currentThread", "activeCount", "interrupted", "ThreadLocal",
               "InheritableThreadLocal", "LockSupport", "exit"});
}

JvmPlan planJvm(const subject::CompiledTest& test) {
  JvmPlan plan = planOf(test);
  const subject::Subject& described = test.subject;
  if (described.kind == Kind::Class)
    throw InputError(
        "--run jvm",
        fmt::format("{} has no test in it to run; --emit java prints its failing scenario as a program",
                    described.name));
  if (described.skipped)
    throw InputError("--run jvm", fmt::format("{} is not run, since {}", described.name, *described.skipped));
  return plan;
}

JvmPlan planJvm(const Test& test, const RunOptions& options) {
  constexpr double kSecondsToCompile = 120;
  if (test.target != Target::Java)
    throw InputError(test.source->path,
                     "a litmus test is machine code, which no JVM can run; try --run native");
  subject::CompileOptions compiling{classfile::Jdk::open(options.javaHome), options.classPath,
                                    options.sourcePath};
  compiling.question = options.question;
  compiling.deadline = Deadline(kSecondsToCompile);
  compiling.prefersInstances = true;
  const std::vector<subject::CompiledTest> all = subject::compile(test.source, compiling);
  const auto found = std::ranges::find_if(
      all, [&](const subject::CompiledTest& one) { return one.subject.name == test.name; });
  if (found == all.end())
    throw InputError(test.source->path, fmt::format("javac finds no test {} here", test.name));
  return planJvm(*found);
}

}  // namespace jmm::runner
