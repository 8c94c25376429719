// --compare with whole logs.

#include <gmock/gmock.h>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Logs : public testing::Test, protected Sandbox {
 protected:
  Logs() {
    bring("tests/cli/logs/*.litmus", "t");
    bring("tests/cli/logs/board.log");
    EXPECT_EQ(run("mv t/sb_fenced.litmus .").code, 0);
  }

  [[nodiscard]] json comparisonOf(const std::string& arguments) const {
    const auto lines = jsonOf(arguments);
    return lines.empty() ? json() : lines.back()["comparison"];
  }
};

TEST_F(Logs, AreJudgedAgainstEveryListedModel) {
  EXPECT_EQ(comparisonOf("t --compare board.log --model sc,tso"), json::parse(R"({
    "log": "board.log", "entries": 3, "judged": 2,
    "models": {
      "sc": {"allowed": 6, "incomplete": 0,
        "refuted_by": [{"test": "SB", "file": "t/sb.litmus", "line": 9, "outcomes": ["0:rax=0; 1:rax=0; [x]=1;"]}],
        "never_seen": [
          {"test": "SB", "file": "t/sb.litmus", "line": 9, "condition": false, "outcomes": ["0:rax=1; 1:rax=1; [x]=1;"]},
          {"test": "MP", "file": "t/mp.litmus", "line": 23, "condition": false, "outcomes": ["1:rax=0; 1:rbx=1;"]}]},
      "tso": {"allowed": 7, "incomplete": 0, "refuted_by": [],
        "never_seen": [
          {"test": "SB", "file": "t/sb.litmus", "line": 9, "condition": false, "outcomes": ["0:rax=1; 1:rax=1; [x]=1;"]},
          {"test": "MP", "file": "t/mp.litmus", "line": 23, "condition": false, "outcomes": ["1:rax=0; 1:rbx=1;"]}]}},
    "not_judged": [], "entries_without_test": ["Gone"],
    "tests_without_entry": [{"test": "LB", "file": "t/lb.litmus"}]})"));
  const Ran text = run("jmmcheck t --compare board.log --model sc,tso --html r.html");
  EXPECT_EQ(text.code, 0);
  EXPECT_THAT(text.output,
              AllOf(HasSubstr("sc: refuted by 1 test; 2 of its 6 outcomes never seen.\n  SB (t/sb.litmus)"),
                    HasSubstr("tso: refuted by no test"), HasSubstr("Entries with no test (1):\n  Gone\n"),
                    HasSubstr("Tests with no entry (1):\n  LB\n"), Not(HasSubstr("MP (t/mp.litmus)"))));
  EXPECT_THAT(
      run("cat r.html").output,
      HasSubstr(R"(<td class="refutes"><b>Seen, but forbidden:</b><code>0:rax=0; 1:rax=0; [x]=1;</code>)"));
}

TEST_F(Logs, RepeatedRunsAreAddedUpWhateverTheLineEnds) {
  ASSERT_EQ(run("tr '\\n' '\\r' < board.log > mac.log").code, 0);
  const json run = jsonOf("t/sb.litmus --compare mac.log").at(0)["runs"].at(0);
  EXPECT_EQ(run["iterations"], 1000);
  EXPECT_EQ(run["histogram"].at(2)["count"], 588);
}

TEST_F(Logs, AnEntryRefutesAModelOnlyWithEveryFileOfItsName) {
  const Ran alone = run("jmmcheck sb_fenced.litmus --compare board.log");
  EXPECT_EQ(alone.code, 4);
  EXPECT_THAT(alone.output, HasSubstr("may be from another version"));
  const Ran both = run("jmmcheck sb_fenced.litmus t --compare board.log");
  EXPECT_EQ(both.code, 0);
  EXPECT_THAT(both.output, HasSubstr("SB: sb_fenced.litmus has the same name"));
}

TEST_F(Logs, AnEntryThatDoesNotFitIsNamedAndNeverPasses) {
  for (const auto& [damage, reason] : std::vector<std::pair<std::string, std::string>>{
           {"sed -i.old /^locations/d t/sb.litmus", "from another version of the test: it shows"},
           {"printf 'X86_64 SB\\nHash=2\\n' > t/sb.litmus && tail -n +2 sb_fenced.litmus >> t/sb.litmus",
            "Hash=2"},
           {"head -n 12 board.log > cut && mv cut board.log", "it ends among its states"},
           {"sed -i.old 's/^400 /4OO /' board.log", "line 12 is not a state"}}) {
    bring("tests/cli/logs/sb.litmus", "t");
    bring("tests/cli/logs/board.log");
    ASSERT_EQ(run(damage).code, 0);
    EXPECT_EQ(run("jmmcheck t --compare board.log").code, 3) << damage;
    EXPECT_THAT(comparisonOf("t --compare board.log")["not_judged"].at(0)["reason"].get<std::string>(),
                HasSubstr(reason));
  }
}

TEST_F(Logs, AnEntryWhoseTestIsRefusedIsNotOneWithoutATest) {
  ASSERT_EQ(run("sed -i.old 's/movl $1,(y)/cpuid/' t/mp.litmus").code, 0);
  const json comparison = comparisonOf("t --compare board.log");
  EXPECT_EQ(comparison["not_judged"].at(0)["test"], "MP");
  EXPECT_EQ(comparison["entries_without_test"], json::array({"Gone"}));
}

TEST_F(Logs, ComparingNothingIsAnError) {
  EXPECT_THAT(run("jmmcheck t/lb.litmus --compare board.log").errors,
              HasSubstr("no entry for the test 'LB'"));
  EXPECT_EQ(run("jmmcheck t --compare t/lb.litmus").code, 2);
  EXPECT_EQ(run("jmmcheck t --compare absent.log").code, 2);
}

TEST_F(Logs, ItsOwnAreReadBack) {
  bring("tests/cli/programs/awkward.mj");
  const std::string tests = "awkward.mj t/mp.litmus --model sc";
  ASSERT_EQ(run("jmmcheck " + tests + " --format herd > own.log").code, 1);
  const json comparison = comparisonOf(tests + " --compare own.log");
  EXPECT_EQ(comparison["judged"], 2);
  EXPECT_EQ(comparison["models"]["sc"],
            json::parse(R"({"allowed": 5, "incomplete": 0, "refuted_by": [], "never_seen": []})"));
}

}  // namespace
}  // namespace jmm::cli
