// libFuzzer's entry. JMMCHECK_FUZZ chooses what is done with an input: java and litmus parse and lower it,
// cat uses it as a model, and checker checks it as Java. Anything but an answer, a diagnostic or a limit is a
// fault.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>

#include "checker/solver/checker.hpp"
#include "core/program/mapping.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm {
namespace {

constexpr double kSeconds = 2;

void lower(const Test& test, const Deadline& deadline) {
  for (const Scenario& scenario : test.scenarios) {
    const Program program = scenario.lower({.unroll = 2, .deadline = deadline});
    if (program.target == Target::Java) mapProgram(program, Target::Arm);
  }
}

void fuzzModel(const std::string& text, const Deadline& deadline) {
  // An include must stay in the fuzzer's own folder.
  if (text.find("\"/") != std::string::npos || text.find("../") != std::string::npos) return;
  std::ofstream("fuzzed.cat", std::ios::binary) << text;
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
    checker::check(
        test, {checker::loadModel("sc"), checker::loadModel(model)},
        {.bounds = {.unroll = 2, .deadline = deadline}, .witnesses = Witnesses::Violations});
  }
}

void fuzz(std::string_view language, const std::string& text) {
  const Deadline deadline(kSeconds);
  if (language == "cat") {
    fuzzModel(text, deadline);
  } else if (language == "checker") {
    fuzzChecker(text, deadline);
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
