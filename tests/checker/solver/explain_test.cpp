// Witnesses and refutations.

#include <gtest/gtest.h>

#include "tests/checker/solver/support.hpp"

namespace jmm::checker::testing {
namespace {

using Lines = std::vector<std::string>;

std::vector<ModelPtr> allModels() {
  return {loadModel("sc"), loadModel("tso"), loadModel("arm"), loadModel("jmm")};
}

/// The one witness of a program's violations.
Witness witnessOf(const std::string& program) {
  CheckOptions options;
  options.witnesses = Witnesses::Violations;
  std::vector<Witness> witnesses;
  for (const ModelResult& model : checkText(program, allModels(), options).models) {
    witnesses.insert(witnesses.end(), model.witnesses.begin(), model.witnesses.end());
  }
  EXPECT_EQ(witnesses.size(), 1U);
  return witnesses.at(0);
}

Refutation refutationOf(const std::string& program, const std::string& question, const std::string& model) {
  CheckOptions options;
  options.witnesses = Witnesses::Question;
  return checkText(program, {loadModel(model)}, options, {.question = question}).models[0].refutation.value();
}

Lines edgesOf(const std::string& program, const std::string& question, const std::string& model) {
  const Refutation refutation = refutationOf(program, question, model);
  EXPECT_EQ(refutation.cycles.size(), 1U);
  return refutation.cycles.at(0).edges;
}

TEST(Witnesses, ComeFromTheStrongestModelAndNameTheStaleRead) {
  const Witness witness =
      witnessOf("int x, y;\nthread a { x = 42;\ny = 1; }\nthread b { if (y == 1)\nassert x == 42; }");
  EXPECT_EQ(witness.model, "arm");
  ASSERT_EQ(witness.remarks.size(), 2U);
  EXPECT_EQ(
      witness.remarks[0],
      "thread b read x = 0 at line 5 although thread a wrote 42 at line 2, because nothing orders the two");
}

TEST(Witnesses, UnderScAreInterleavings) {
  const Witness witness = witnessOf("volatile int n; thread a { n++; } thread b { n++; } assert n == 2;");
  EXPECT_EQ(witness.model, "sc");
  EXPECT_EQ(witness.remarks, Lines{});
  Lines values;
  for (const Step& step : witness.steps)
    values.push_back((step.kind == Step::Kind::Read ? "read " : "write ") + step.value);
  EXPECT_EQ(values, (Lines{"write 0", "read 0", "read 0", "write 1", "write 1"}));
}

TEST(Witnesses, SayWhoHoldsAndWhoWaits) {
  const Witness witness = witnessOf(
      "final Object p = new Object(), q = new Object();\nthread a { synchronized (p) {\nsynchronized (q) {} "
      "} }\n"
      "thread b { synchronized (q) {\nsynchronized (p) {} } }");
  EXPECT_EQ(witness.remarks, (Lines{"thread a waits at line 3 for q, which thread b has held since line 4",
                                    "thread b waits at line 5 for p, which thread a has held since line 2"}));
}

TEST(Witnesses, SayWhatALoopKeepsReading) {
  const Witness witness =
      witnessOf("boolean stop;\nthread a { while (!stop) {} }\nthread b { stop = true; }");
  EXPECT_EQ(witness.remarks,
            Lines{"thread a never leaves the loop at line 2: it keeps reading stop = false (a "
                  "plain read need never see that thread b wrote true at line 3)"});
}

std::string peterson() { return readSource(JMMCHECK_SOURCE_DIR "/examples/07_peterson.mj")->text; }

TEST(Witnesses, OfMirrorImagesAreOne) {
  const CheckOptions options{.witnesses = Witnesses::Violations};
  const std::vector<Witness> witnesses = checkText(peterson(), allModels(), options).models.back().witnesses;
  ASSERT_EQ(witnesses.size(), 1U);
  EXPECT_EQ(witnesses[0].remarks.back(),
            "with the two threads' parts exchanged, this gives hang: b loops for ever at line 18");
  EXPECT_EQ(resultOf(programText("unlike_readers.mj"), loadModel("sc"), options).witnesses.size(), 2U);
}

TEST(Witnesses, ShowTheFirstRoundThatAnswersTheQuestion) {
  const TestResult result =
      checkText(programText("endless_tries.mj"), {loadModel("tso")},
                {.bounds = {.unroll = 4}, .witnesses = Witnesses::Question}, {.question = "r + s == 0"});
  EXPECT_EQ(result.models[0].witnesses.at(0).outcome.values, Lines{"1"});
}

TEST(Refutations, NameTheRuleOfEachModel) {
  const char* program = "volatile int x, y;\nthread a { x = 1; int r = y; }\nthread b { y = 1; int s = x; }";
  const auto edgesUnder = [&](const char* model) { return edgesOf(program, "r == 0 && s == 0", model); };
  const std::string older = "reads a value older than";
  EXPECT_EQ(edgesUnder("sc"), (Lines{"program order", older, "program order", older}));
  EXPECT_EQ(edgesUnder("tso"), (Lines{"fence (the locked instruction lock addl at line 2)", older,
                                      "fence (the locked instruction lock addl at line 3)", older}));
  EXPECT_EQ(edgesUnder("arm"), (Lines{"stlr before ldar", older, "stlr before ldar", older}));
  EXPECT_EQ(edgesUnder("riscv"), (Lines{"fence after write (fence w,r at line 2)", older,
                                        "fence after write (fence w,r at line 3)", older}));
  const std::string missed = "volatile read precedes the write it missed";
  EXPECT_EQ(edgesUnder("jmm"), (Lines{"volatile program order", missed, "volatile program order", missed}));
}

TEST(Refutations, FollowHappensBefore) {
  const auto hasEdge = [](const char* program, const char* edge) {
    const Lines edges = edgesOf(program, "r == 0", "jmm");
    return std::find(edges.begin(), edges.end(), edge) != edges.end();
  };
  EXPECT_TRUE(
      hasEdge("int x; volatile boolean v; thread a { x = 1; v = true; } thread b { int r = v ? x : -1; }",
              "volatile write to read"));
  EXPECT_TRUE(hasEdge("int x; thread a { x = 1; } thread b { a.join(); int r = x; }", "join"));
  EXPECT_TRUE(
      hasEdge("class B { final int v; B() { v = 1; } } B box; thread a { box = new B(); }"
              "thread b { B seen = box; int r = seen == null ? -1 : seen.v; }",
              "final field"));
}

TEST(Refutations, SayWhenOnlyCausalityForbids) {
  const Refutation refutation = refutationOf(
      "int x, y; thread a { int r = x; y = r; } thread b { int s = y; x = s; }", "r == 42", "jmm");
  EXPECT_TRUE(refutation.cycles.empty());
  EXPECT_TRUE(refutation.remark.starts_with("only causality"));
}

}  // namespace
}  // namespace jmm::checker::testing
