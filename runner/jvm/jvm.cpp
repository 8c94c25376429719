#include <fmt/format.h>

#include "core/process/workspace.hpp"
#include "runner/cores.hpp"
#include "runner/jvm/harness.hpp"

namespace jmm::runner {
namespace {

Run run(const JvmPlan& plan, const RunOptions& options) {
  // Compiling the harness, and one last instance that takes as long as the harness lets it.
  constexpr double kGrace = 120;
  constexpr double kLastInstance = 30;
  const auto turn = takeCores();
  const Workspace workspace;
  Command command{{"env", "LC_ALL=C.UTF-8", plan.test.classes.jdk().home() + "/bin/java"},
                  kGrace + 4 * options.seconds + kLastInstance,
                  ticker(options)};
  command.words.insert(command.words.end(), jvmOptions().begin(), jvmOptions().end());
  command.words.emplace_back("-Duser.timezone=UTC");
  for (const auto& [name, value] : options.properties)
    command.words.push_back(fmt::format("-D{}={}", name, value));
  // A JVM that is killed would leave its counters in /tmp, and one that crashes its log here.
  command.words.insert(
      command.words.end(),
      {"-XX:-UsePerfData", "-XX:+UseSerialGC", "-XX:ErrorFile=" + workspace.path("crash.log"),
       "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:-OmitStackTraceInFastThrow",
       workspace.write("Harness.java", writeJvmHarness(plan, options.seconds))});
  report(options, "running");
  const Exit exit = workspace.run(command);
  if (!exit.succeeded()) throw InputError("--run jvm", "the JVM " + exit.describe());
  return readJvmOutput(plan, exit.output);
}

}  // namespace

std::string emitJava(const Test& test, const RunOptions& options) {
  return writeJvmHarness(planJvm(test, options), options.seconds);
}

std::string emitJava(const subject::CompiledTest& test, const RunOptions& options) {
  return writeJvmHarness(planJvm(test), options.seconds);
}

Run runJvm(const Test& test, const RunOptions& options) {
  report(options, "compiling");
  return run(planJvm(test, options), options);
}

Run runJvm(const subject::CompiledTest& test, const RunOptions& options) {
  return run(planJvm(test), options);
}

}  // namespace jmm::runner
