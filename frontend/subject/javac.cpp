// Jobs and results travel as records of strings, each string behind its length and a colon.

#include "frontend/subject/javac.hpp"

#include <fmt/format.h>

#include <charconv>
#include <fstream>
#include <sstream>
#include <utility>

#include "core/process/workspace.hpp"
#include "core/result/embedded.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm {
std::span<const EmbeddedFile> javacFiles();
}

namespace jmm::subject {
namespace {

class Records {
 public:
  explicit Records(std::string_view text) : rest_(text) {}

  /// Empty at the end, and for what a JVM that was killed left unfinished.
  std::string next() {
    std::size_t length = 0;
    const std::size_t start =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), length).ptr - rest_.data() + 1;
    const bool whole = start + length <= rest_.size();
    const std::string_view text = whole ? rest_.substr(start, length) : "";
    rest_.remove_prefix(whole ? start + length : rest_.size());
    return std::string(text);
  }

  int number() {
    const std::string text = next();
    int value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
  }

 private:
  std::string_view rest_;
};

std::vector<JavacResult> readResults(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string text = std::move(bytes).str();
  Records records(text);
  std::vector<JavacResult> results;
  JavacResult result;
  for (std::string kind = records.next(); !kind.empty(); kind = records.next()) {
    if (kind == "class") {
      result.classes.push_back({classfile::internalName(records.next()), records.next(), records.next()});
    } else if (kind == "error") {
      result.error =
          JavacError{records.next(), records.number(), records.number(), records.next(), records.next()};
    } else {
      results.push_back(std::exchange(result, {}));
    }
  }
  return results;
}

std::string encode(const JavacJob& job) {
  std::string text;
  const auto add = [&](std::initializer_list<std::string_view> record) {
    for (const std::string_view part : record) text += fmt::format("{}:{}", part.size(), part);
  };
  add({"file", job.path, job.text, job.package});
  for (const std::string& root : job.sourcePath) add({"root", root});
  for (const std::string& entry : job.classPath) add({"library", entry});
  for (const auto& [path, source] : job.edited) add({"edited", path, source});
  for (const auto& [name, source] : job.stubs) add({"stub", name, source});
  for (const std::string& field : job.inferred) add({"infer", field});
  if (job.addition) add({"add", job.addition->first, job.addition->second});
  add({"end"});
  return text;
}

}  // namespace

std::vector<JavacResult> runJavac(const classfile::Jdk& jdk, const std::vector<JavacJob>& jobs,
                                  const Deadline& deadline) {
  if (jobs.empty()) return {};
  if (!jdk.moduleOf("com/sun/tools/javac")) {
    throw InputError(
        jdk.home(),
        "this Java has no compiler; install a whole JDK (on Debian, openjdk-17-jdk-headless), or "
        "name one with --java-home");
  }
  std::string request;
  for (const JavacJob& job : jobs) request += encode(job);
  const Workspace workspace;
  // The run is short, so it is spared C2, the verifier and a concurrent collector. In the C locale a JVM
  // could open no file with a name beyond ASCII.
  const Exit exit = workspace.run(
      {{"env", "LC_ALL=C.UTF-8", jdk.home() + "/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
        "-Xverify:none", "-XX:-UsePerfData", "-Xms192m", "-Xmx768m", "-Xss16m",
        "-XX:CompressedClassSpaceSize=64m", "-XX:ErrorFile=" + workspace.path("crash.log"), "-jar",
        workspace.write("javac.jar", javacFiles()[0].text), workspace.write("jobs", request),
        workspace.path("results")},
       deadline.secondsLeft()});
  if (!exit.succeeded() && exit.kind != Exit::Kind::TimedOut)
    throw InputError(jdk.home(), "the JDK's compiler " + exit.describe());
  return readResults(workspace.path("results"));
}

}  // namespace jmm::subject
