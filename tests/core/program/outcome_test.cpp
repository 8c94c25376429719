#include "core/program/outcome_reader.hpp"

#include <gtest/gtest.h>

#include "core/program/mapping.hpp"
#include "core/program/mnemonic.hpp"
#include "core/result/errors.hpp"
#include "core/result/grading.hpp"

namespace jmm {
namespace {

TEST(Outcomes, SortNumericallyAndMergeByLabel) {
  Program program;
  program.registerCount = 2;
  program.columns = {{"n", {{"", Register{0}}}}};
  program.requirements = {{Register{1}, "assert ok"}};
  const OutcomeReader reader(program);
  std::vector<Outcome> outcomes;
  for (const std::vector<Value>& values : {std::vector<Value>{10, 1}, {9, 1}, {-1, 1}, {9, 0}}) {
    outcomes.push_back(reader.read({std::nullopt, values}).value());
  }
  sortAndMerge(outcomes);
  std::vector<std::string> rows;
  rows.reserve(outcomes.size());
  for (const Outcome& outcome : outcomes) rows.push_back(outcome.text + (outcome.violates ? "!" : ""));
  EXPECT_EQ(rows, (std::vector<std::string>{"n=-1", "n=9!", "n=10"}));
}

TEST(Grading, PrefersExactIdsThenExpressionsThenTheDefault) {
  const std::vector<GradeRule> rules{
      {{""}, Grade::Interesting}, {{"1, .*"}, Grade::Acceptable}, {{"2", "1, 1"}, Grade::Forbidden}};
  EXPECT_EQ(findGrade(rules, "1, 1"), &rules[2]);
  EXPECT_EQ(findGrade(rules, "1, 0"), &rules[1]);
  EXPECT_EQ(findGrade(rules, "01, 0"), rules.data());
  EXPECT_EQ(findGrade({rules[1]}, "0, 0"), nullptr);
}

TEST(Mapping, GivesEachOperationItsInstructions) {
  Program program;
  const Address cell{Value{1}, Value{0}, {CellId{1}}};
  program.threads = {{"a",
                      {{Store{cell, Value{1}, Mode::Volatile}},
                       {Store{cell, Value{1}, Mode::Release}},
                       {Load{Register{0}, cell, Mode::Acquire}},
                       {Update{Register{0}, cell, Op::Copy, Type::Int, Value{1}, Value{0}, Mode::Acquire}},
                       {Freeze{}}}}};
  const auto listing = [&](Target target) {
    std::string text;
    const Program mapped = mapProgram(program, target);
    for (const Instruction& instruction : mapped.threads[0].code)
      text += mnemonic(instruction.action, target) + "; ";
    return text;
  };
  EXPECT_EQ(listing(Target::X86), "mov; lock addl; mov; mov; lock cmpxchg; ");
  EXPECT_EQ(listing(Target::Arm), "stlr; dmb ishst; dmb ishld; str; ldar; casl; dmb ishld; dmb ishst; ");
  EXPECT_EQ(
      listing(Target::RiscV),
      "fence rw,w; sw; fence w,r; fence rw,w; sw; lw; fence r,rw; lr.w; sc.w.rl; fence r,rw; fence w,w; ");
  EXPECT_EQ(listing(Target::Power),
            "lwsync; stw; lwsync; stw; lwz; twi; isync; lwarx; stwcx.; isync; lwsync; ");
}

TEST(Arithmetic, WrapsAndSaturatesAsJavaDoes) {
  EXPECT_EQ(evaluate(Op::Div, Type::Int, INT32_MIN, -1), INT32_MIN);
  EXPECT_EQ(evaluate(Op::Div, Type::Long, INT64_MIN, -1), INT64_MIN);
  EXPECT_EQ(evaluate(Op::Rem, Type::Int, -7, 4), -3);
  EXPECT_EQ(evaluate(Op::Ushr, Type::Int, -1, 33), INT32_MAX);
  EXPECT_EQ(evaluate(Op::ToChar, Type::Int, -1), 65535);
  EXPECT_EQ(evaluate(Op::ToInt, Type::Double, fromDouble(1e30)), INT32_MAX);
}

TEST(Sources, ReadAsPeopleSaveThem) {
  EXPECT_EQ(makeSource("a", "\xEF\xBB\xBFone\r\ntwo\rthree \xE9")->text, "one\ntwo\nthree \xEF\xBF\xBD");
  EXPECT_THROW(makeSource("a", std::string("\xFF\xFEx\0", 4)), InputError);
  EXPECT_THROW(makeSource("a", std::string(kMaxSourceBytes + 1, ' ')), InputError);
  const SourcePtr source = makeSource("a.mj", "first\n\tx = 1;");
  EXPECT_STREQ(InputError(Span{source.get(), 2, 4}, "bad").what(), "a.mj:2:4: error: bad\n\tx = 1;\n\t  ^");
}

}  // namespace
}  // namespace jmm
