#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstdlib>

#include "core/process/workspace.hpp"
#include "frontend/subject/editor.hpp"
#include "runner/cores.hpp"
#include "runner/harness_files.hpp"
#include "runner/jvm/harness.hpp"

namespace jmm::runner {

using subject::Editor;
using subject::javaString;
using subject::javaTextBlocks;
namespace {

/// The runtime's files as one, with the imports first. The launcher runs the first class.
std::string runtime() {
  std::set<std::string_view> imports;
  std::string classes;
  for (const char* name :
       {"Harness", "Javac", "Classes", "Subject", "Batches", "Singles", "Family", "Watch", "Tally"}) {
    std::string_view text = harnessFile(fmt::format("runner/embedded/jvm/{}.java", name));
    for (std::size_t end = 0; text.starts_with("import "); text.remove_prefix(end))
      imports.insert(text.substr(0, end = text.find('\n') + 1));
    classes += text;
  }
  return fmt::format("{}{}", fmt::join(imports, ""), classes);
}

std::string listOf(const std::vector<std::string>& texts) {
  std::vector<std::string> literals;
  literals.reserve(texts.size());
  for (const std::string& text : texts) literals.push_back(javaString(text));
  return fmt::format("{{{}}}", fmt::join(literals, ", "));
}

std::string launcher() {
  const char* home = std::getenv("JAVA_HOME");
  return home != nullptr && *home != '\0' ? std::string(home) + "/bin/java" : "java";
}

}  // namespace

const std::vector<std::string>& jvmOptions() {
  // The harness resets the counters that name threads.
  static const std::vector<std::string> kOptions{"--add-opens=java.base/java.lang=ALL-UNNAMED",
                                                 "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED"};
  return kOptions;
}

std::string writeJvmHarness(const JvmPlan& plan, double seconds) {
  std::string sources;
  for (const auto& [path, text] : plan.sources)
    sources += fmt::format("    {{{}, {}}},\n", javaString(path), javaTextBlocks(text));
  return fmt::format(R"(// A JVM harness written by jmmcheck. It needs only a JDK, 17 or later:
//
//     java {} Harness.java [SECONDS]
//
// The test itself is at the end.

{}
final class Test {{
  static final double SECONDS = {:f};
  static final int SCENARIOS = {};
  static final String DRIVER = {};
  static final String[] THREADS = {};
  static final boolean OWN_THREADS = {};
  static final int[] FORMS = {{{}}};
  static final String[] SOURCE_PATH = {};
  /** Each is a path and then its text, in parts. */
  static final String[][] SOURCES = {{
{}  }};
}}
)",
                     fmt::join(jvmOptions(), " "), runtime(), seconds, plan.programs.size(),
                     javaString(plan.driver), listOf(plan.threads), plan.ownThreads,
                     fmt::join(plan.forms, ", "), listOf(plan.sourcePath), sources);
}

std::string emitJava(const Test& test, const RunOptions& options) {
  return writeJvmHarness(planJvm(test, options), options.seconds);
}

Run runJvm(const Test& test, const RunOptions& options) {
  // Compiling, and in each scenario one last instance that takes as long as the harness lets it.
  constexpr double kGrace = 120;
  constexpr double kLastInstance = 30;
  constexpr int kRejected = 2;
  const JvmPlan plan = planJvm(test, options);
  const auto turn = takeCores();
  const Workspace workspace;
  Command command{{launcher()},
                  kGrace + 4 * options.seconds + kLastInstance * static_cast<double>(plan.programs.size()),
                  ticker(options)};
  command.words.insert(command.words.end(), jvmOptions().begin(), jvmOptions().end());
  // A JVM that is killed would leave its counters in /tmp, and one that crashes its log here.
  command.words.insert(
      command.words.end(),
      {"-XX:-UsePerfData", "-XX:+UseSerialGC", "-XX:ErrorFile=" + workspace.path("crash.log"),
       "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:-OmitStackTraceInFastThrow",
       workspace.write("Harness.java", writeJvmHarness(plan, options.seconds))});
  report(options, "compiling and running");
  const Exit exit = workspace.run(command);
  if (exit.succeeded()) return readJvmOutput(test, plan, exit.output);
  if (exit.kind == Exit::Kind::Exited && exit.code == kRejected) {
    throw InputError(test.source->path, "the JDK cannot run this test, since javac " + exit.describe());
  }
  const bool missing = exit.kind == Exit::Kind::NotStarted && exit.code == ENOENT;
  throw InputError("jmmcheck", fmt::format("--run jvm needs a JDK, 17 or later (on Debian: apt install "
                                           "default-jdk-headless), on the PATH or in "
                                           "$JAVA_HOME, but '{}' {}",
                                           launcher(), missing ? "was not found" : exit.describe()));
}

}  // namespace jmm::runner
