// Users' own models.

#include <gtest/gtest.h>

#include "tests/checker/solver/support.hpp"

namespace jmm::checker::testing {
namespace {

const char* const kStoreBuffering = "int x, y; thread a { x = 1; int r = y; } thread b { y = 1; int s = x; }";
const Rows kInterleaved{"0 1", "1 0", "1 1"};
const Rows kAll{"0 0", "0 1", "1 0", "1 1"};

Rows under(const std::string& model, const std::string& program = kStoreBuffering,
           const ModelOptions& options = {Target::Java}) {
  return rowsOf(resultOf(program, modelOf(model, options)));
}

std::string errorIn(const std::string& model) {
  try {
    modelOf(model);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Cat, SaysSequentialConsistencyInManyWays) {
  for (const char* model : {
           "acyclic po | rf | co | fr",
           "Title \"more\" include \"cos.cat\" irreflexive (po | rf | co | rf^-1; co)+ as sc show po",
           "let rec r = po | rf | co | fr | r; r irreflexive r",
           "let s = po | rf | co | fr let rec r = s | r; s empty r & id",
           "let s = po | rf | co | fr let rec odd = s | even; s and even = odd; s irreflexive odd | even",
           "let or(a, b) = a | b let com = let c = or(rf, co) in c | fr acyclic (fun r -> r | com) po",
           "procedure sc(r) = acyclic r | rf | co | fr end call sc(po)",
           "acyclic (try missing with po) | rf | co | (try fr with 0) (* nested (* comment *) *)",
           "acyclic ~(~po & ~rf) | [W]; co | [domain(rf^-1)]; fr // a comment",
           "include \"filters.cat\" acyclic WR(po) | MM(rf | fr)",
           "include \"sc.cat\"",
       }) {
    EXPECT_EQ(under(model), kInterleaved) << model;
  }
}

TEST(Cat, AssumesNoAxiomThatTheModelLacks) {
  const char* program = "int x; thread a { x = 1; int r = x; } observe r, x;";
  EXPECT_EQ(under("\"nothing\"", program), (Rows{"0 1", "1 1"}));
  EXPECT_EQ(under("acyclic po-loc | rf | co | fr", program), (Rows{"1 1"}));
}

TEST(Cat, SubtractsTheLeastSolutionOfARecursion) {
  // Larger solutions of these equations would hold every edge, and so allow everything.
  EXPECT_EQ(under("let rec r = rfi | r; r? acyclic (po \\ r) | rf | co | fr"), kInterleaved);
  EXPECT_EQ(under("let rec r = (fre^-1; fre; po) | (r & r) acyclic (po \\ r) | rf | co | fr"), kAll);
  EXPECT_EQ(under("let rec r = (po; fr; po; fr; po) | (r & r) acyclic (po & r) | rf | co | fr"),
            kInterleaved);
  EXPECT_EQ(under("let rec r = (po; rf^-1; rf) & (po; fr; co^-1; rf) | (r & r) ~empty po & r"),
            (Rows{"0 0", "0 1", "1 0"}));
  EXPECT_EQ(under("~acyclic po | rf | co | fr"), (Rows{"0 0"}));
}

TEST(Cat, ChoosesByVariant) {
  const char* model = "if \"strong\" && not \"off\" acyclic po | rf | co | fr else acyclic co end";
  EXPECT_EQ(under(model), kAll);
  EXPECT_EQ(under(model, kStoreBuffering, {Target::Java, {"strong"}}), kInterleaved);
  EXPECT_EQ(under(model, kStoreBuffering, {Target::Java, {"strong", "off"}}), kAll);
}

TEST(Cat, RaisesOnlyTheFlagsThatSomeExecutionHas) {
  const ModelPtr model =
      modelOf("acyclic po | rf | co | fr flag ~empty fre as stale flag ~acyclic po | fr as weak");
  EXPECT_EQ(resultOf(kStoreBuffering, model).flags, std::vector<std::string>{"stale"});
}

TEST(Cat, RaisesHerdsOwnFlagForAFailedUndefinedUnless) {
  const ModelPtr model =
      modelOf("acyclic po | rf | co | fr flag ~empty fre as stale undefined_unless empty rfe as alone");
  EXPECT_EQ(resultOf(kStoreBuffering, model).flags, (std::vector<std::string>{"*undef*", "stale"}));
}

TEST(Cat, IsIncompleteWhereValuesMayComeOutOfThinAir) {
  const char* program = "int x, y; thread a { int r = x; y = r; } thread b { int s = y; x = s; }";
  EXPECT_EQ(under("acyclic po-loc | rf | co | fr", program), (Rows{"0 0", "incomplete"}));
  EXPECT_EQ(under("acyclic data | rf", program), (Rows{"0 0"}));
}

TEST(Cat, JudgesTheMappedProgram) {
  const char* program = "volatile int x, y; thread a { x = 1; int r = y; } thread b { y = 1; int s = x; }";
  EXPECT_EQ(under("acyclic fencerel(MFENCE) | rf | fr", program, {Target::X86}), kInterleaved);
  EXPECT_EQ(under("acyclic fencerel(MFENCE) | rf | fr", program, {Target::Arm}), kAll);
  EXPECT_EQ(under("acyclic [L]; po; [A] | rf | fr", program, {Target::Arm}), kInterleaved);
  EXPECT_THROW(under("acyclic po", program, {}), InputError);
}

TEST(Cat, LocatesErrors) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"acyclic po | typo", "user.cat:1:14: error: 'typo' is not defined"},
      {"\nacyclic W", "user.cat:2:1: error: this needs a relation"},
      {"let a = po | W", "mixes a set and a relation"},
      {"let a = po |", "unexpected end of file"},
      {"let rec a = po \\ a", "subtracts itself"},
      {"let rec f x = f x", "recursive function is not supported"},
      {"with co from all", "'with ... from' is not supported"},
      {"M catdep", "register-level events"},
      {"include \"absent.cat\"", "cannot find 'absent.cat'"},
      {"acyclic po \xEF\xBC\x9B rf", "U+FF1B"},
      {"let f x = x x let a = f f", "calls pass the limit"},
      {"acyclic " + std::string(2000, '(') + "po" + std::string(2000, ')'), "nesting is deeper"},
  };
  for (const auto& [model, message] : cases)
    EXPECT_NE(errorIn(model).find(message), std::string::npos) << errorIn(model);
}

}  // namespace
}  // namespace jmm::checker::testing
