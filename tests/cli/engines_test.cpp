// Which engine answers, and that the options work whichever does.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Engines : public testing::Test, public Sandbox {
 protected:
  void SetUp() override { bring("tests/cli/engines/*"); }

  /// "engine verdict" under sc, for each test.
  [[nodiscard]] std::string answers(const std::string& arguments) const {
    std::string text;
    for (const nlohmann::json& line : jsonOf(arguments + " --model sc")) {
      const nlohmann::json& model = line.at("models").at("sc");
      text += (text.empty() ? "" : ", ") + model.at("engine").get<std::string>() + " " +
              model.at("verdict").get<std::string>();
    }
    return text;
  }
};

TEST_F(Engines, ASmallTestNeedsNoJdk) {
  EXPECT_EQ(answers("small.mj --java-home nowhere"), "solver holds");
  EXPECT_EQ(answers("small.mj --engine explorer"), "explorer holds");
}

TEST_F(Engines, TheExplorerTakesWhatTheSolverCannotDecide) {
  const std::string files = "Handover.java deep.mj full_size.mj clock.mj chatty_spin.mj";
  const std::string expected =
      "explorer violated, explorer holds, explorer holds, explorer holds, explorer holds";
  EXPECT_EQ(answers(files), expected);
  EXPECT_EQ(answers(files + " -j 3"), expected);
  EXPECT_EQ(answers("deep.mj full_size.mj chatty_spin.mj --engine solver"),
            "solver incomplete, solver incomplete, solver incomplete");
  EXPECT_THAT(run("jmmcheck clock.mj --engine solver").errors, HasSubstr("prints for ever is not supported"));
}

TEST_F(Engines, AThreadsStateRaisesNoFalseAlarmOnHardware) {
  const auto verdictOf = [&](const std::string& file, const std::string& model) {
    return jsonOf(file + " --model " + model).at(0).at("models").at(model).at("verdict").get<std::string>();
  };
  EXPECT_NE(verdictOf("SeenEnded.java", "tso"), "violated");
  EXPECT_EQ(verdictOf("SeenEnded.java", "arm"), "violated");
  EXPECT_NE(verdictOf("SeenBlocked.java", "tso"), "violated");
  EXPECT_NE(verdictOf("SeenBlocked.java", "arm"), "violated");
  EXPECT_EQ(verdictOf("SeenBlocked.java", "jmm"), "violated");
}

TEST_F(Engines, AGuessThatOnlyReorderingLeadsToIsAGapOfThoseModels) {
  for (const char* file : {"StaleThenClock.java", "StaleThenOverflow.java"}) {
    const nlohmann::json models = jsonOf(file).at(0).at("models");
    for (const char* model : {"sc", "tso"}) EXPECT_EQ(models.at(model).at("verdict"), "holds") << file;
    for (const char* model : {"arm", "jmm"}) EXPECT_EQ(models.at(model).at("verdict"), "incomplete") << file;
  }
}

TEST_F(Engines, WithoutAJdkTheSolversAnswerStands) {
  const Ran deep = run("jmmcheck deep.mj --java-home nowhere");
  EXPECT_EQ(deep.code, 3);
  EXPECT_THAT(deep.output, HasSubstr("the explorer could not help"));
  const Ran refused = run("jmmcheck Handover.java --java-home nowhere");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors, AllOf(HasSubstr("nowhere"), HasSubstr("Exchanger is not supported")));
}

TEST_F(Engines, JavacsErrorOutranksARefusal) {
  EXPECT_THAT(run("jmmcheck mistyped.mj").errors,
              AllOf(HasSubstr("mistyped.mj:4:"), Not(HasSubstr("Phaser"))));
}

TEST_F(Engines, CompiledClassesGiveWhatTheirSourceDoes) {
  ASSERT_EQ(run("javac -g -d out Handover.java").code, 0);
  const std::string options = " --model sc -Dgreeting=hello --processors 3";
  const nlohmann::json outcomes = jsonOf("Handover.java" + options).at(0)["models"]["sc"]["outcomes"];
  EXPECT_EQ(outcomes.at(0)["text"], "count=2; main prints \"hello 3\"");
  for (const std::string input : {"out/Handover.class", "--class Handover -cp out"})
    EXPECT_EQ(jsonOf(input + options).at(0)["models"]["sc"]["outcomes"], outcomes) << input;
}

TEST_F(Engines, AClassOnTheClassPathHidesTheJdksOfThatName) {
  ASSERT_EQ(run("javac -d out AtomicInteger.java && rm AtomicInteger.java").code, 0);
  EXPECT_EQ(answers("hidden.mj"), "solver holds");
  EXPECT_EQ(answers("hidden.mj -cp out"), "explorer violated");
  EXPECT_THAT(run("jmmcheck hidden.mj -cp out --engine solver").errors, HasSubstr("is not supported"));
  EXPECT_EQ(run("jmmcheck small.mj -cp missing.jar").code, 2);
}

TEST_F(Engines, JunitTestsWithNothingToCheckAreCounted) {
  const std::string path = " --model sc -cp /usr/share/java/junit4.jar";
  ASSERT_EQ(run("javac -cp /usr/share/java/junit4.jar -d out Mixed.java && jar cf tests.jar -C out .").code,
            0);
  for (const std::string input : {"Mixed.java", "out", "tests.jar"}) {
    const Ran ran = run(fmt::format("jmmcheck {}{}", input, path));
    EXPECT_EQ(ran.code, 0) << input;
    EXPECT_THAT(ran.output, AllOf(HasSubstr("Mixed.joins"),
                                  HasSubstr("Skipped 2 tests: 1 disabled; 1 with no thread of its own.")));
  }
}

TEST_F(Engines, RepairsAndPagesServeTheExplorer) {
  const Ran ran = run("jmmcheck Handover.java --model sc --patch");
  EXPECT_THAT(ran.output, HasSubstr("+  static synchronized void add() { count++; }"));
  EXPECT_THAT(run("jmmcheck Handover.java --model sc --html page.html; cat page.html").output,
              HasSubstr("\"kind\":\"call\""));
}

TEST_F(Engines, AJvmRunMatchesRepeatedLinesAndTimes) {
  for (const std::string file : {"chatty_spin.mj", "timed.mj"}) {
    const Ran ran = run("jmmcheck --engine explorer --model sc --run jvm --seconds 0.2 " + file);
    EXPECT_EQ(ran.code, 0) << ran.output << ran.errors;
  }
}

TEST_F(Engines, OtherModelsAreTheSolvers) {
  EXPECT_THAT(run("jmmcheck Handover.java --model riscv").errors, HasSubstr("Only the solver knows"));
  bring("models/tso.cat");
  const nlohmann::json models = jsonOf("Handover.java --model sc,./tso.cat --target x86").at(0)["models"];
  EXPECT_EQ(models["sc"]["verdict"], "violated");
  EXPECT_EQ(models["./tso.cat"]["verdict"], "incomplete");
}

TEST_F(Engines, AVerdictWithoutJmmGetsAShortTryUnderIt) {
  EXPECT_THAT(run("jmmcheck deep.mj --model sc").output, HasSubstr("As Java (jmm) it holds"));
}

TEST_F(Engines, AViolatedClassIsEmittedAsAProgramThatFails) {
  bring("examples/Tickets.java");
  const Ran emitted = run("mkdir out && jmmcheck Tickets.java --model sc --emit java > out/Scenario.java");
  ASSERT_EQ(emitted.code, 0) << emitted.errors;
  EXPECT_EQ(run("jmmcheck out/Scenario.java --source-path . --model sc").code, 1);
}

TEST_F(Engines, NativeCodeNeedsTheSolver) {
  for (const std::string option : {"--run native", "--emit cpp", "--emit litmus", "--emit asm"}) {
    const Ran ran = run("jmmcheck Handover.java " + option);
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.errors,
                AllOf(HasSubstr("Handover.java:10:"), HasSubstr(option + " cannot serve this program")));
  }
}

TEST_F(Engines, OutputOfTheFirstFormatOpensForAProgramThatNeedsTheExplorer) {
  const nlohmann::json stored = jsonOf("gate.mj --compare gate.run").at(0)["runs"].at(0);
  EXPECT_EQ(stored["iterations"], 30355 + 69917 + 146128);
  EXPECT_EQ(stored["histogram"].size(), 3U);
  EXPECT_TRUE(stored["refutes"].empty());
  EXPECT_THAT(run("jmmcheck gate.mj --compare gate.run").output, HasSubstr("end 0, registers 0 1"));
}

}  // namespace
}  // namespace jmm::cli
