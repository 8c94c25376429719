// libFuzzer's entry. JMMCHECK_FUZZ chooses what is done with an input: java and litmus parse and lower it,
// cat uses it as a model, checker checks it as Java, class and jar read all of it, vm runs it as a class
// file, and log reads it as --compare does. Anything but an answer, a diagnostic or a limit is a fault.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <tuple>

#include "checker/explorer/explorer.hpp"
#include "checker/solver/checker.hpp"
#include "checker/vm/code.hpp"
#include "core/program/mapping.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"
#include "runner/log_entry.hpp"

namespace jmm {
namespace {

constexpr double kSeconds = 2;

std::string save(const std::string& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

void lower(const Test& test, const Deadline& deadline) {
  const Program program = test.lower({.unroll = 2, .deadline = deadline});
  if (program.target == Target::Java) mapProgram(program, Target::Arm);
}

void fuzzModel(const std::string& text, const Deadline& deadline) {
  // An include must stay in the fuzzer's own folder.
  if (text.find("\"/") != std::string::npos || text.find("../") != std::string::npos) return;
  save("fuzzed.cat", text);
  static const Test kTest = frontend::loadJava(makeSource("subject.mj", R"(
      int x; volatile int y;
      thread a { x = 1; int r1 = y; }
      thread b { y = 1; int r2 = x; })"),
                                               {})
                                .at(0);
  const Target target = text.size() % 2 == 0 ? Target::X86 : Target::Arm;
  checker::check(kTest, {checker::loadModel("fuzzed.cat", {.target = target})},
                 {.bounds = {.deadline = deadline}});
}

void fuzzChecker(const std::string& text, const Deadline& deadline) {
  const char* model = std::array{"sc", "tso", "arm", "jmm"}[text.size() % 4];
  for (const Test& test : frontend::loadJava(makeSource("fuzzed.mj", text), {.deadline = deadline})) {
    checker::check(test, {checker::loadModel("sc"), checker::loadModel(model)},
                   {.bounds = {.unroll = 2, .deadline = deadline}, .witnesses = Witnesses::Violations});
  }
}

const subject::CompileOptions& withJdk() {
  static const subject::CompileOptions kOptions{classfile::Jdk::open(std::nullopt)};
  return kOptions;
}

void fuzzClass(const std::string& text) {
  const classfile::ClassFile file(classfile::Bytes::of(text), "Fuzzed.class");
  for (const classfile::Member& method : file.methods) {
    std::ignore = std::pair(file.annotations(method.attributes), file.parameters(method));
    if (!file.code(method)) continue;
    try {
      vm::Code code = vm::decode(file, method);
      vm::clearDeadSlots(code);
    } catch (const vm::Unsupported&) {
      return;
    }
  }
  std::ignore =
      std::tuple(file.innerClasses(), file.enclosingMethod(), file.bootstraps(), file.recordComponents());
  subject::openCompiled(save("Fuzzed.class", text), withJdk());
}

void fuzzJar(const std::string& text) {
  // A manifest's Class-Path could lead out of the fuzzer's folder, so the jar is put on no class path.
  const classfile::ContainerPtr jar = classfile::openContainer(save("fuzzed.jar", text));
  for (const std::string& name : jar->list())
    ensure(jar->read(name).has_value(), "a listed file can be read");
}

void fuzzMachine(const std::string& text, const Deadline& deadline) {
  explorer::Options options;
  options.machine.memoryBytes = std::size_t{256} << 20;
  options.deadline = deadline;
  options.budget = 0.01;
  options.witnesses = Witnesses::Violations;
  for (const subject::CompiledTest& test : subject::openCompiled(save("Fuzzed.class", text), withJdk())) {
    if (!test.failure) explorer::explore(test, options);
  }
}

void fuzzLog(const std::string& text) {
  static const Test kTest =
      litmus::loadLitmus(readSource(JMMCHECK_SOURCE_DIR "/tests/cli/logs/sb.litmus"), {});
  static const TestResult kResult = checker::check(kTest, {checker::loadModel("tso")}, {});
  const runner::Log log(save("fuzzed.log", text));
  for (std::size_t place = 0; place < log.entries().size(); ++place)
    runner::readEntry(log, place, kTest, kResult, Target::X86, {});
}

void fuzz(std::string_view language, const std::string& text) {
  const Deadline deadline(kSeconds);
  if (language == "cat") {
    fuzzModel(text, deadline);
  } else if (language == "checker") {
    fuzzChecker(text, deadline);
  } else if (language == "class") {
    fuzzClass(text);
  } else if (language == "jar") {
    fuzzJar(text);
  } else if (language == "vm") {
    fuzzMachine(text, deadline);
  } else if (language == "log") {
    fuzzLog(text);
  } else if (language == "litmus") {
    lower(litmus::loadLitmus(makeSource("fuzzed.litmus", text), {.deadline = deadline}), deadline);
  } else {
    for (const Test& test : frontend::loadJava(makeSource("fuzzed.mj", text), {.deadline = deadline}))
      lower(test, deadline);
  }
}

}  // namespace
}  // namespace jmm

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* language = std::getenv("JMMCHECK_FUZZ");
  try {
    jmm::fuzz(language == nullptr ? "java" : language, std::string(data, data + size));
  } catch (const jmm::InputError&) {
  } catch (const jmm::LimitReached&) {
  }
  return 0;
}
