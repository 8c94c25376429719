// The command line, end to end.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kBuffering =
    "int x, y;\nthread a { x = 1; int r1 = y; }\nthread b { y = 1; int r2 = x; }\n";

constexpr const char* kJcstress = R"(import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;
public class Suite {
  @JCStressTest @State
  @Outcome(id = {"0", "1", "5"}, expect = Expect.ACCEPTABLE, desc = "Fine")
  public static class Good { int x; @Actor void a() { x = 1; } @Actor void b(I_Result r) { r.r1 = x; } }
  @JCStressTest @State
  @Outcome(id = "0", expect = Expect.ACCEPTABLE)
  public static class Odd { @Actor void a(I_Result r) { r.r1 = new java.net.Socket().getPort(); } }
})";

class Command : public testing::Test, protected Sandbox {
 protected:
  Command() {
    write("ask.mj", std::string(kBuffering) + "exists r1 == 0 && r2 == 0;");
    write("need.mj", std::string(kBuffering) + "assert r1 + r2 > 0;");
    write("safe.mj", "volatile " + std::string(kBuffering) + "assert r1 + r2 > 0;");
    write("long.mj", "volatile int n; thread a { while (n < 12) n++; } thread b { int r = n; }");
    write("bad.mj", "thread a { oops = 1; }");
    write(
        "sb.litmus",
        "X86 SB\n{}\nP0|P1;\nMOV [x],$1|MOV [y],$1;\nMOV EAX,[y]|MOV EAX,[x];\nexists (0:EAX=0 /\\ 1:EAX=0)");
  }

  [[nodiscard]] std::vector<std::string> filesOf(const std::string& arguments) const {
    std::vector<std::string> files;
    for (const json& line : jsonOf(arguments)) files.push_back(line["file"]);
    return files;
  }
};

TEST_F(Command, ExitsWithTheWorstOfAllModelsAndFiles) {
  for (const auto& [arguments, code] : std::vector<std::pair<std::string, int>>{
           {"ask.mj", 0},
           {"ask.mj --fail-on-race", 1},
           {"safe.mj --fail-on-race", 0},
           {"need.mj", 1},
           {"--model sc need.mj", 0},
           {"long.mj", 3},
           {"long.mj --unroll 12", 0},
           {"safe.mj long.mj", 3},
           {"long.mj need.mj", 1},
           {"bad.mj need.mj", 2},
           {"absent.mj", 2},
           {"--help", 0},
       }) {
    EXPECT_EQ(run("jmmcheck --engine solver " + arguments).code, code) << arguments;
  }
}

TEST_F(Command, RefusesBadUsageByName) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "name a .java"},
           {"ask.mj --modle sc", "--modle"},
           {"ask.mj --model sparc", "sparc"},
           {"ask.mj --format xml", "text|json|herd"},
           {"ask.mj --unroll 0", "--unroll takes"},
           {"ask.mj --timeout nan", "--timeout takes"},
           {"ask.mj --shard 0/2", "from 1 to N"},
           {"ask.mj --emit asm --run native", "does not go with"},
           {"ask.mj --test Other", "the file has:\n  ask"},
           {"ask.mj safe.mj --html r.html", "one test at a time"},
           {"sb.litmus --emit litmus", "can only be emitted"},
           {"sb.litmus --why 'x ='", "--why:1:4: error"},
       }) {
    const Ran ran = run("jmmcheck " + arguments);
    EXPECT_EQ(ran.code, 2) << arguments;
    EXPECT_EQ(ran.output, "") << arguments;
    EXPECT_THAT(ran.errors, HasSubstr(message));
  }
}

TEST_F(Command, NamesItsSolver) {
  EXPECT_THAT(run("jmmcheck --version").output, testing::MatchesRegex("jmmcheck [0-9.]+ \\(Z3 [0-9].*\\)\n"));
}

TEST_F(Command, ReportsAllFourModelsByDefault) {
  const Ran ran = run("jmmcheck need.mj");
  EXPECT_THAT(ran.output, StartsWith(R"(need (need.mj)

     outcome     sc   tso  arm  jmm
  !* r1=0, r2=0  no   yes  yes  yes  breaks r1 + r2 > 0
     r1=0, r2=1  yes  yes  yes  yes
     r1=1, r2=0  yes  yes  yes  yes
     r1=1, r2=1  yes  yes  yes  yes
)"));
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("x (lines 2 and 3)"), HasSubstr("How it happens under tso (r1=0, r2=0):"),
                    HasSubstr("reads y = 0")));
  EXPECT_EQ(ran.errors, "");
}

TEST_F(Command, AHardwareVerdictEndsWithTheJavaOne) {
  EXPECT_THAT(run("jmmcheck need.mj --model sc | tail -n 1").output,
              StartsWith("It is broken as Java: jmm is violated; data race on x (lines 2 and 3)"));
  EXPECT_EQ(run("jmmcheck safe.mj --model tso | tail -n 1").output,
            "As Java (jmm) it holds; no data race.\n");
}

TEST_F(Command, JsonHasALineForEachTestGoodOrBad) {
  const auto lines = jsonOf("bad.mj ask.mj --model sc,jmm");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_THAT(lines[0]["error"].get<std::string>(), StartsWith("bad.mj:1:12: error: "));
  EXPECT_EQ(lines[1]["models"]["sc"]["exists"], false);
  EXPECT_EQ(
      lines[1]["models"]["jmm"]["outcomes"][0],
      json::parse(
          R"({"end":"normal","text":"r1=0, r2=0","values":{"r1":"0","r2":"0"},"output":{},"satisfies":true})"));
  EXPECT_EQ(lines[1]["races"][0]["lines"], json::parse("[2, 3]"));
}

TEST_F(Command, ATimeOutIsIncompleteEvenWhileReading) {
  std::string many;
  for (int i = 0; i < 4000; ++i) many += fmt::format("int v{} = 1 + 2;\n", i);
  write("many.mj", many + "thread a { v0 = 1; }");
  EXPECT_EQ(jsonOf("many.mj --timeout 0.001").at(0)["models"]["jmm"]["verdict"], "incomplete");
}

TEST_F(Command, PrintsHerdsLog) {
  EXPECT_EQ(run("jmmcheck sb.litmus --format herd | grep -v '^Time SB '").output, R"(Test SB Allowed
States 4
0:EAX=0; 1:EAX=0;
0:EAX=0; 1:EAX=1;
0:EAX=1; 1:EAX=0;
0:EAX=1; 1:EAX=1;
Ok
Witnesses
Positive: 1 Negative: 3
Condition exists (0:EAX=0 /\ 1:EAX=0)
Observation SB Sometimes 1 3

)");
}

TEST_F(Command, OneBadJcstressTestDoesNotStopItsSiblings) {
  write("Suite.java", kJcstress);
  const Ran ran = run("jmmcheck Suite.java --engine solver");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.output, AllOf(HasSubstr("ACCEPTABLE: Fine"), HasSubstr("@Outcome lists \"5\""),
                                HasSubstr("1 holds, 1 not supported.")));
  EXPECT_THAT(ran.errors, HasSubstr("The test Suite.Odd was not checked."));
  EXPECT_EQ(run("jmmcheck Suite.java --test Suite.Good").code, 0);
}

TEST_F(Command, FindsClassesOnTheSourcePath) {
  write("lib/Box.java", "public class Box { public int x; }");
  write("use.mj", "Box box = new Box(); thread a { box.x = 1; } thread b { int r = box.x; }");
  EXPECT_EQ(run("jmmcheck use.mj").code, 2);
  EXPECT_EQ(run("jmmcheck --source-path none:lib use.mj").code, 0);
}

TEST_F(Command, PassesVariantsAndIncludeFoldersToAUsersModel) {
  write("lib/order.cat", "\"order\"\nlet order = if \"lax\" then po \\ (W * R) else po");
  write("my.cat",
        "\"mine\"\ninclude \"cos.cat\"\ninclude \"order.cat\"\nacyclic order | rf | co | fr as order");
  EXPECT_EQ(run("jmmcheck --model my.cat --target x86 -I lib need.mj").code, 0);
  EXPECT_EQ(run("jmmcheck --model my.cat --target x86 -I lib --variant lax need.mj").code, 1);
}

TEST_F(Command, WalksFoldersAndListsInOrder) {
  ASSERT_EQ(run("mkdir -p t/b t/.git && cp ask.mj t/c.mj && cp sb.litmus t/b && cp bad.mj t/a.mj && cp "
                "ask.mj t/.git")
                .code,
            0);
  write("t/Plain.java", "class Plain { public int get() { return 1; } }");
  write("t/@some", "# a comment\r\nc.mj\r\n\r\nb/@more\r\n");
  write("t/b/@more", "sb.litmus\n@more\n");
  EXPECT_THAT(filesOf("t"), ElementsAre("t/a.mj", "t/b/sb.litmus", "t/c.mj"));
  EXPECT_THAT(filesOf("t/@some"), ElementsAre("t/c.mj", "t/b/sb.litmus", "t/b/@more"));
  EXPECT_THAT(filesOf("t --shard 2/2"), ElementsAre("t/a.mj", "t/c.mj"));
  EXPECT_THAT(filesOf("t --shard 1/2"), ElementsAre("t/b/sb.litmus"));
  EXPECT_EQ(run("jmmcheck t --shard 9/9").code, 0);
  EXPECT_EQ(run("mkdir u && cp t/Plain.java u && jmmcheck u").code, 2);
}

TEST_F(Command, OutputDoesNotDependOnJobs) {
  const std::string files = " . . . . --format json";
  const Ran alone = run("jmmcheck" + files);
  EXPECT_EQ(std::count(alone.output.begin(), alone.output.end(), '\n'), 24);
  EXPECT_EQ(run("jmmcheck -j 5" + files).output, alone.output);
}

TEST_F(Command, SummarisesWhereModelsDiffer) {
  EXPECT_THAT(run("jmmcheck safe.mj need.mj sb.litmus --model sc,tso | tail -n 6").output,
              AllOf(StartsWith("The models differ on 2 tests"),
                    HasSubstr("\n  need  sc 3  tso 4!  need.mj\n  SB    sc 3  tso 4*  sb.litmus\nUnder sc: "),
                    testing::EndsWith(" s: 1 answered, 1 holds, 1 violated.\n")));
}

TEST_F(Command, OutputThatCannotBeWrittenIsAnError) {
  // The reader closes its end and only then lets jmmcheck start.
  const Ran piped =
      run("mkfifo go && { read -r _ < go; jmmcheck ask.mj; echo $? >&2; } | { exec <&-; echo > go; }");
  EXPECT_THAT(piped.errors, AllOf(HasSubstr("cannot write the output"), testing::EndsWith("\n2\n")));
  EXPECT_EQ(run("jmmcheck ask.mj >&-").code, 2);
  const Ran page = run("jmmcheck ask.mj --html absent/r.html");
  EXPECT_EQ(page.code, 2);
  EXPECT_THAT(page.output, HasSubstr("holds"));
}

TEST_F(Command, WhyShowsAnExecutionOrNamesTheRules) {
  EXPECT_THAT(run("jmmcheck safe.mj --why 'r1 == 1 && r2 == 0' --model sc").output,
              AllOf(HasSubstr("How it happens under sc (r1=1, r2=0):"), HasSubstr("reads x = 0")));
  for (const auto& [model, rule] : std::vector<std::pair<std::string, std::string>>{
           {"jmm", "volatile"}, {"tso", "lock"}, {"arm", "stlr"}}) {
    const Ran ran = run(fmt::format(
        "jmmcheck safe.mj --why 'r1 == 0 && r2 == 0' --model {} | grep -e '^Why' -e '^ *v '", model));
    EXPECT_THAT(ran.output,
                AllOf(StartsWith("Why " + model + " forbids r1 == 0 && r2 == 0:"), HasSubstr(rule)));
  }
}

TEST_F(Command, APatchAppliesAndRepairs) {
  if (!has("git")) GTEST_SKIP() << "git is not installed";
  EXPECT_THAT(run("jmmcheck need.mj --fix").output, HasSubstr("\n+volatile int x, y;\n"));
  EXPECT_EQ(run("jmmcheck --patch need.mj | git apply && jmmcheck need.mj").code, 0);
}

TEST_F(Command, ListsInstructionsByLine) {
  EXPECT_THAT(run("jmmcheck safe.mj --emit asm").output, HasSubstr(R"(
line 2: thread a { x = 1; int r1 = y; }
  write x  volatile  mov; lock addl  stlr     LoadStore StoreStore _ StoreLoad
  read y   volatile  mov             ldar     _ LoadLoad LoadStore
)"));
  EXPECT_THAT(run("jmmcheck safe.mj --emit asm --target arm").output,
              AllOf(HasSubstr("stlr"), Not(HasSubstr("mov"))));
}

TEST_F(Command, EmitsALitmusTestThatItReadsBack) {
  EXPECT_THAT(
      run("jmmcheck ask.mj --emit litmus --target arm > a.litmus && jmmcheck a.litmus --format herd").output,
      HasSubstr("Observation ask Sometimes 1 3"));
}

TEST_F(Command, EmitsAGraphThatGraphvizDraws) {
  if (!has("dot")) GTEST_SKIP() << "Graphviz is not installed";
  EXPECT_THAT(run("jmmcheck need.mj --emit dot | dot -Tsvg").output,
              AllOf(HasSubstr("reads y = 0"), HasSubstr("fr </text>")));
  EXPECT_THAT(run("jmmcheck safe.mj --why 'r1 + r2 == 0' --emit dot | dot -Tplain").output,
              HasSubstr("cycle0step3"));
}

TEST_F(Command, SaysWhatToInstallForAPage) {
  const Ran ran = run(R"sh(mkdir bin && ln -s "$(command -v sh)" "$(command -v rm)" bin &&
      PATH=$PWD/bin "$2" ask.mj --html r.html)sh");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.errors, HasSubstr("apt install graphviz"));
}

TEST_F(Command, ARunThatRefutesTheModelExitsWith4) {
  write("none.cat", "\"no write is ever seen\"\nempty [W \\ IW]; rf as unseen");
  const Ran ran =
      run("jmmcheck ask.mj --run native --seconds 0.05 --model none.cat --target java --format json");
  EXPECT_EQ(ran.code, 4);
  EXPECT_EQ(json::parse(ran.output)["runs"][0]["histogram"].back()["allowed"], false);
}

}  // namespace
}  // namespace jmm::cli
