// JMMCHECK_TRACE_FOLDERS names other folders than the examples, with colons between.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"
#include "replay.hpp"

namespace jmm {
namespace {

struct Checked {
  Test test;
  TestResult result;

  [[nodiscard]] std::string replay(const Witness& witness) const {
    return oracle::replay(test.lower({.unroll = result.unroll}), witness);
  }
};

Checked checkUnder(const char* model, const Test& test) {
  return {test, checker::check(test, {checker::loadModel(model)}, {.witnesses = Witnesses::Violations})};
}

int replayViolations(const Test& test) {
  int replayed = 0;
  for (const char* model : {"sc", "tso", "arm", "jmm"}) {
    const Checked checked = checkUnder(model, test);
    const ModelResult& result = checked.result.models.at(0);
    EXPECT_TRUE(result.verdict != Verdict::Violated || !result.witnesses.empty())
        << "no trace under " << model;
    if (result.model != "sc" && result.model != "tso") continue;
    for (const Witness& witness : result.witnesses) {
      EXPECT_EQ(checked.replay(witness), "") << model << ": " << witness.outcome.text;
      ++replayed;
    }
  }
  return replayed;
}

TEST(Traces, OfViolationsReplayOnAStoreBufferMachine) {
  const char* chosen = std::getenv("JMMCHECK_TRACE_FOLDERS");
  std::istringstream folders(chosen != nullptr ? chosen : JMMCHECK_SOURCE_DIR "/examples");
  int replayed = 0;
  for (std::string folder; std::getline(folders, folder, ':');) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() != ".mj" && entry.path().extension() != ".java") continue;
      // That is a Maven project, whose tests only the explorer takes.
      if (entry.path().string().find("/examples/service/") != std::string::npos) continue;
      SCOPED_TRACE(entry.path());
      try {
        for (const jmm::Test& test : frontend::loadJava(readSource(entry.path()), {})) {
          if (test.kind != jmm::Test::Kind::Class) replayed += replayViolations(test);
        }
      } catch (const InputError& error) {
        EXPECT_NE(chosen, nullptr) << error.what();
        std::printf("skipped %s, which is bad input\n", entry.path().c_str());
      }
    }
  }
  std::printf("%d traces replayed\n", replayed);
  EXPECT_GT(replayed, 0);
}

TEST(Traces, TheMachineRefusesAForgedTrace) {
  const SourcePtr source = readSource(JMMCHECK_SOURCE_DIR "/examples/01_store_buffering.mj");
  const Checked checked = checkUnder("tso", frontend::loadJava(source, {}).at(0));
  const Witness& real = checked.result.models.at(0).witnesses.at(0);
  EXPECT_EQ(checked.replay(real), "");

  Witness withoutBuffers = real;
  withoutBuffers.model = "sc";
  EXPECT_NE(checked.replay(withoutBuffers), "");

  Witness otherValue = real;
  const auto isRead = [](const Step& step) { return step.kind == Step::Kind::Read; };
  std::find_if(otherValue.steps.begin(), otherValue.steps.end(), isRead)->bits = 1;
  EXPECT_NE(checked.replay(otherValue), "");

  Witness otherOutcome = real;
  otherOutcome.outcome.text = "r1=1, r2=1";
  EXPECT_NE(checked.replay(otherOutcome), "");
}

}  // namespace
}  // namespace jmm
