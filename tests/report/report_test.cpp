// Reports of results that are made by hand, so that each can hold exactly the awkward case.

#include "report/report.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "report/digest.hpp"
#include "report/graph.hpp"
#include "report/layout.hpp"
#include "report/rows.hpp"
#include "report/trace.hpp"

namespace jmm::report {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Outcome outcomeOf(int value, bool violates = false) {
  static const auto kColumns =
      std::make_shared<const std::vector<std::string>>(std::vector<std::string>{"r"});
  Outcome outcome{End::Normal, fmt::format("r={}", value), kColumns, {std::to_string(value)}};
  outcome.violates = violates;
  if (violates) outcome.remark = "breaks assert r != 0";
  return outcome;
}

Report sample() {
  Report report{"dir/t.mj", "t"};
  report.result.sources = {makeSource("dir/t.mj", "int x;\n  x = 1;\n  r = x;\n")};
  report.result.models = {{"sc", Verdict::Holds, {}, {outcomeOf(2), outcomeOf(10)}},
                          {"arm", Verdict::Violated, {}, {outcomeOf(0, true), outcomeOf(2), outcomeOf(10)}}};
  return report;
}

Span lineOf(const Report& report, int line) { return {report.result.sources[0].get(), line, 3}; }

TEST(TextReport, SetsModelsSideBySide) {
  EXPECT_EQ(asText(sample(), {}), R"(t (dir/t.mj)

     outcome  sc   arm
  !* r=0      no   yes  breaks assert r != 0
     r=2      yes  yes
     r=10     yes  yes

  ! a violation
  * needs reordering: no interleaving of the threads (sc) gives it

  sc:  holds    if threads only interleave: 2 outcomes, no violation
  arm: violated on Arm hardware: 3 outcomes, 1 violation
)");
}

TEST(TextReport, AnIncompleteSearchNeverSaysNo) {
  Report report = sample();
  report.result.question = "r == 0";
  report.result.models[0].verdict = Verdict::Incomplete;
  report.result.models[0].gaps = {"raise --unroll"};
  report.result.models[1].outcomes[0].satisfiesQuestion = true;
  const std::string text = asText(report, {});
  EXPECT_THAT(text, HasSubstr("  !> r=0      ?    yes"));
  EXPECT_THAT(
      text,
      HasSubstr(
          "Can r == 0 happen? Yes under arm. Not decided under sc.\nIncomplete under sc: raise --unroll\n"));
  EXPECT_FALSE(modelsDiffer(report.result));
  EXPECT_THAT(asJson(report),
              HasSubstr(R"("sc":{"verdict":"incomplete","complete":false,"engine":"solver","exists":null,)"));
  EXPECT_THAT(asHerdLog(report), HasSubstr("Loop No\nWitnesses\nPositive: 0 Negative: 2\nFlag incomplete\n"));
}

TEST(TextReport, AHugeTableKeepsEveryViolation) {
  Report report = sample();
  report.result.models = {{"tso", Verdict::Violated}};
  for (int i = 0; i < 5000; ++i) report.result.models[0].outcomes.push_back(outcomeOf(i, i % 100 == 99));
  const std::string text = asText(report, {});
  for (int i = 99; i < 5000; i += 100) EXPECT_THAT(text, HasSubstr(fmt::format("! r={} ", i)));
  EXPECT_THAT(text, HasSubstr("... and 4,918 more, none of them a violation"));
  EXPECT_THAT(asText(report, {false, true}), HasSubstr(" r=4998 "));
}

TEST(TextReport, LongRowsWrapAndPrintedTextCannotSteerTheTerminal) {
  Report report = sample();
  std::string& label = report.result.models[1].outcomes[0].text;
  for (int i = 0; i < 40; ++i) label += fmt::format(", \xE5\x80\xBC{}=\x1b[2J", i);
  const std::string text = asText(report, {});
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
  EXPECT_THAT(text, HasSubstr("39=\\u001b[2J\n"));
  for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1) {
    EXPECT_LE(widthOf(text.substr(at, text.find('\n', at) - at)), kPageWidth);
  }
}

TEST(TextReport, SaysOnceWhatEveryLongRowPrints) {
  Report report = sample();
  report.result.models.pop_back();
  const std::string banner(100, '=');
  for (Outcome& outcome : report.result.models[0].outcomes) {
    outcome.output = {{"main", {banner, "go"}}, {"worker", {outcome.values[0]}}};
    outcome.text += fmt::format(R"(; main prints "{}" "go"; worker prints "{}")", banner, outcome.values[0]);
  }
  EXPECT_THAT(asText(report, {}),
              HasSubstr("  r=10; worker prints \"10\"  yes\n\n  In every outcome, main prints\n"));
}

TEST(TextReport, EndsWithTheJavaVerdict) {
  Report report = sample();
  report.result.races = {{{"x", lineOf(report, 2), lineOf(report, 3)}}};
  EXPECT_THAT(asText(report, {}), HasSubstr("one of each pair writes.\n  x (lines 2 and 3)\n"));
  report.result.javaVerdict = Verdict::Violated;
  EXPECT_THAT(
      asText(report, {}),
      EndsWith(
          "\nIt is broken as Java: jmm is violated; data race on x (lines 2 and 3). See --model jmm.\n"));
  report.result.javaVerdict = Verdict::Incomplete;
  EXPECT_THAT(asText(report, {}), HasSubstr("\nA short try did not decide it as Java (jmm); data race on x"));
}

TEST(TextReport, PointsOutListedOutcomesThatCannotHappen) {
  Report report = sample();
  report.result.grades = {{{"r=1.*", "r=7"}, Grade::Interesting, ""}, {{"r=8"}, Grade::Forbidden, ""}};
  EXPECT_THAT(
      asText(report, {}),
      HasSubstr("Note: @Outcome lists \"r=7\" (ACCEPTABLE_INTERESTING), which no model here allows.\n"));
  report.result.models[1].gaps = {"cut"};
  EXPECT_THAT(asText(report, {}), Not(HasSubstr("@Outcome")));
}

TEST(Reports, SayWhatTheExplorersVerdictRestsOn) {
  Report report = sample();
  report.result.models[0].engine = Engine::Explorer;
  report.result.models[0].states = 12345;
  report.result.models[1].outcomes[0].end = End::Exit;
  report.result.scope = "40 scenarios of up to 3 calls";
  report.result.assumptions = {"The JDK is 17.", "There are 4 processors"};
  const std::string text = asText(report, {});
  EXPECT_THAT(text, HasSubstr("no violation in 40 scenarios of up to 3 calls (explorer, 12,345 states)\n"));
  EXPECT_THAT(text, EndsWith("\nAssumptions: The JDK is 17. There are 4 processors.\n"));
  const std::string json = asJson(report);
  EXPECT_THAT(json, HasSubstr(R"("assumptions":["The JDK is 17.","There are 4 processors"])"));
  EXPECT_THAT(json, HasSubstr(R"("engine":"explorer","states":12345,)"));
  EXPECT_THAT(json, HasSubstr(R"({"end":"exit",)"));
}

TEST(Junit, AViolationWithNoOutcomeStillFails) {
  Report report = sample();
  report.result.models.pop_back();
  report.runWentWrong = true;
  EXPECT_THAT(asJunit({digestOf(report, {})}), HasSubstr("<failure "));
}

TEST(Layout, KnowsTheWidthsOfCharacters) {
  EXPECT_EQ(widthOf("e\u0301"), 1U);
  EXPECT_EQ(widthOf("\u503C\U00020000\u1100"), 6U);
  EXPECT_EQ(widthOf("\uFF76"), 1U);
}

Report withRun() {
  Report report = sample();
  report.result.models.pop_back();
  report.runs = {{"native",
                  "sc",
                  1500,
                  0,
                  0.5,
                  "chip",
                  "cc",
                  {{outcomeOf(0), 3, Standing::Forbidden}, {outcomeOf(2), 1497, Standing::Allowed}}}};
  return report;
}

TEST(TextReport, ShowsWhatARunSaw) {
  EXPECT_THAT(asText(withRun(), {}), HasSubstr(R"(
  outcome  sc   native run
  r=0      no            3  SEEN, BUT sc FORBIDS IT
  r=2      yes       1,497
  r=10     yes           0
)"));
}

TEST(HerdLog, IsLitmus7sHistogramAfterARun) {
  EXPECT_EQ(asHerdLog(withRun()), R"(Test t Required
Histogram (2 states)
3     :>r=0;
1497  :>r=2;
Ok

Witnesses
Positive: 1500, Negative: 0
Condition forall (no violation) is validated
Machine=java
Observation t Always 1500 0
Time t 0.50

)");
}

TEST(Json, IsOneLineWhateverTheText) {
  Report report = withRun();
  report.file = "a\"\xFF\n.mj";
  report.result.models[0].outcomes = {outcomeOf(2)};
  report.result.models[0].outcomes[0].output = {{"main", {"\\", "\xC3\xA9"}}};
  report.runs[0].histogram = {{outcomeOf(0), 3, Standing::NotCovered}};
  EXPECT_EQ(
      asJson(report),
      "{\"schema\":1,\"file\":\"a\\\"\xEF\xBF\xBD\\n.mj\",\"test\":\"t\","
      R"("lost_updates":[],"assumptions":[],)"
      R"("models":{"sc":{"verdict":"holds","complete":true,"engine":"solver","outcomes":[)"
      R"({"end":"normal","text":"r=2","values":{"r":"2"},"output":{"main":["\\","é"]}}]}},)"
      R"("runs":[{"backend":"native","model":"sc","iterations":1500,"seconds":0.5,"cut":0,"cpu":"chip","compiler":"cc","refutes":[],)"
      R"("histogram":[{"end":"normal","text":"r=0","values":{"r":"0"},"output":{},"count":3,"allowed":null}]}]})"
      "\n");
}

Witness witnessOf(const Report& report) {
  Witness witness{"arm", outcomeOf(0), Target::Arm, report.result.sources, {"a", "b\"\\N&lt;"}};
  const auto add = [&](Step::Kind kind, std::size_t thread, int line, const char* value) -> Step& {
    return witness.steps.emplace_back(Step{kind, thread, lineOf(report, line), "x", CellId{1}, value, 0, "",
                                           false, false, false, witness.steps.size()});
  };
  add(Step::Kind::Initial, 0, 1, "0");
  add(Step::Kind::Write, 0, 2, "1").overwrites = 0;
  add(Step::Kind::Write, 1, 2, "9").internal = true;
  add(Step::Kind::Read, 1, 3, "1").readsFrom = 1;
  add(Step::Kind::Write, 1, 3, "2").overwrites = 1;
  witness.steps[3].atomic = witness.steps[4].atomic = true;
  witness.remarks = {"Nothing is amiss."};
  return witness;
}

TEST(Trace, TellsAnAtomicUpdateAsOneStep) {
  EXPECT_EQ(drawWitness(witnessOf(sample()), {}),
            "  1.  a         line 2  writes x = 1                                   | x = 1;\n"
            "  2.  b\"\\N&lt;  line 3  changes x from 1 to 2 atomically, from step 1  | r = x;\n"
            "  - Nothing is amiss.\n");
}

TEST(Graph, KeepsUsersTextAsText) {
  const std::string dot = asDot(witnessOf(sample()));
  EXPECT_THAT(dot, HasSubstr(R"(label="b\"\\N&amp;lt;")"));
  EXPECT_THAT(dot, HasSubstr(R"(step1 -> step3 [xlabel=" rf ")"));
  EXPECT_THAT(dot, HasSubstr(R"(step1 -> step4 [xlabel=" co ")"));
  EXPECT_THAT(dot, Not(HasSubstr("step2")));
}

}  // namespace
}  // namespace jmm::report
