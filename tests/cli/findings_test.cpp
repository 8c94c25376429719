// What a report says beside its verdicts.

#include <gmock/gmock.h>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Findings : public testing::Test, protected Sandbox {
 protected:
  Findings() {
    bring("tests/cli/programs/*");
    bring("examples/store_buffering.litmus");
  }
};

TEST_F(Findings, ALostUpdateIsNamedAndRepaired) {
  const std::string check = "jmmcheck VolatileCounter.java --engine solver ";
  EXPECT_THAT(run(check).output, HasSubstr("hits (line 6; the other thread writes at the same line)"));
  EXPECT_EQ(jsonOf("VolatileCounter.java --engine solver").at(0)["lost_updates"].at(0)["lines"],
            json({6, 6}));
  if (!has("git")) GTEST_SKIP() << "git is not installed";
  ASSERT_EQ(run(check + "--patch | git apply").code, 0);
  EXPECT_THAT(run(check).output, AllOf(HasSubstr("main prints \"4\""), Not(HasSubstr("Lost update"))));
}

TEST_F(Findings, AnAssertionThatChecksNothingIsPointedOut) {
  EXPECT_THAT(run("jmmcheck idle.mj").output, HasSubstr("No execution reaches the assert at line 3"));
  EXPECT_EQ(jsonOf("idle.mj").at(0)["unreached_assertions"].at(0)["line"], 3);
  EXPECT_THAT(run("jmmcheck filtered.litmus").output, HasSubstr("The filter leaves no execution under tso."));
}

TEST_F(Findings, HerdsLogSaysUndefined) {
  EXPECT_THAT(run("jmmcheck store_buffering.litmus --model undefined.cat --format herd").output,
              AllOf(HasSubstr("\nUndef\nWitnesses\n"), HasSubstr("\nFlag *undef*\n")));
}

TEST_F(Findings, HerdsLogOfAJavaTestHasOnlyNamesAndNumbers) {
  // The lines that herdtools7's lexer takes for states.
  const std::string name = "[A-Za-z_.$][A-Za-z0-9_.]*";
  const std::string state =
      "^( ?(" + name + "|" + name + "\\[[0-9]+\\]|\\[" + name + "\\])=(-?[0-9]+|" + name + ");)+( #.*)?$";
  const Ran ran =
      run("cp awkward.mj 'a b.mj'; jmmcheck 'a b.mj' --model sc --format herd > log; head -n 2 log;"
          "sed -n '3,4p' log | sort -u | grep -cE '" +
          state + "'; sed -n '3,4s/ #.*//; 3,4s/=[^;]*//gp' log | uniq");
  EXPECT_EQ(ran.output, "Test a_b Allowed\nStates 2\n2\nseen; cells; [Ok];\n");
}

TEST_F(Findings, ARunRefutesEveryListedModelThatForbidsWhatItSaw) {
  write("none.cat", "\"no write is ever seen\"\nempty [W \\ IW]; rf as unseen");
  bring("examples/0[12]*_fixed.mj", "t");
  const Ran ran =
      run("jmmcheck t --run native --seconds 0.05 --model tso,arm,none.cat --target java --format json");
  EXPECT_EQ(ran.code, 1) << "none.cat is violated, and only the machine's own model can give 4";
  EXPECT_EQ(json::parse(ran.output.substr(0, ran.output.find('\n')))["runs"][0]["refutes"],
            json({"none.cat"}));
  EXPECT_THAT(
      ran.errors,
      HasSubstr("Runs of 2 tests refute none.cat:\n  01_store_buffering_fixed, 02_message_passing_fixed\n"));
}

TEST_F(Findings, AFailureOnTheJvmCountsAlthoughTheProgramWasShrunk) {
  if (!has("javac")) GTEST_SKIP() << "no JDK is installed";
  const Ran ran = run("jmmcheck FailsLate.java --engine solver --model jmm --run jvm --seconds 0.05");
  EXPECT_EQ(ran.code, 1) << ran.errors;
  EXPECT_THAT(ran.output, AllOf(HasSubstr("jmm: violated"), HasSubstr("the JVM run went wrong")));
}

TEST_F(Findings, LitmusTestsAreSummedUpAsHerdDoes) {
  bring("tests/cli/logs/*.litmus", "t");
  write("t/always.litmus", "X86 always\n{}\nP0;\nMOV [x],$1;\nexists (x=1)");
  for (const char* name : {"t/m1.litmus", "t/m2.litmus"}) write(name, "MIPS m\n{}\nP0;\nnop;\nexists (x=1)");
  const Ran ran = run("jmmcheck t --model sc,tso");
  EXPECT_THAT(ran.output, AllOf(testing::ContainsRegex("Not supported, by cause:\n  2  [^\n]*MIPS"),
                                HasSubstr("Under sc: 4 Never, 0 Sometimes, 1 Always.\n"
                                          "Under tso: 3 Never, 1 Sometimes, 1 Always.\n7 tests in "),
                                testing::EndsWith(": 5 answered, 2 not supported.\n")));
}

class Graphs : public Findings {
 protected:
  void SetUp() override {
    if (!has("dot")) GTEST_SKIP() << "Graphviz is not installed";
  }

  /// With a dot that does `fault` when it comes to the graph in which both reads see 0.
  Ran drawWith(const std::string& fault) {
    write("bin/dot", "#!/bin/sh\nbad='0:rax=0; 1:rax=0;'\nsed \"/$bad/,\\$d\" \"$2\" | " +
                         run("command -v dot | tr -d '\\n'").output +
                         " -Tsvg\nif grep -q \"$bad\" \"$2\"; then " + fault + "; fi\n");
    return run(
        "chmod +x bin/dot; PATH=$PWD/bin:$PATH jmmcheck store_buffering.litmus --html r.html --timeout 16 "
        "> /dev/null && grep -o 'u003csvg' r.html | wc -l");
  }
};

TEST_F(Graphs, OneThatFailsCostsOnlyItself) {
  const Ran ran = drawWith("kill -ABRT $$");
  EXPECT_EQ(std::stoi(ran.output), 3);
  EXPECT_THAT(ran.errors, HasSubstr("on 1 of the 4 graphs"));
}

TEST_F(Graphs, OneThatHangsCostsOnlyItself) {
  const Ran ran = drawWith("exec sleep 1000");
  EXPECT_EQ(std::stoi(ran.output), 3);
  EXPECT_THAT(ran.errors, HasSubstr("on 1 of the 4 graphs"));
}

TEST_F(Graphs, AllAreDrawnForAProgramWithRounds) {
  const Ran ran = run("jmmcheck Rounds.java --model sc,tso --html r.html");
  EXPECT_EQ(ran.code, 0);
  EXPECT_EQ(ran.errors, "");
}

}  // namespace
}  // namespace jmm::cli
