#include "core/result/verdict.hpp"

#include <gmock/gmock.h>

#include "core/result/errors.hpp"
#include "core/result/label.hpp"

namespace jmm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

ModelResult modelWith(bool violation, bool gap) {
  ModelResult model;
  model.outcomes.emplace_back().violates = violation;
  if (gap) model.gaps.emplace_back("cut");
  return model;
}

Verdict verdictOf(ModelResult model, const TestResult& test, bool racesViolate = false) {
  decide(model, test, racesViolate);
  return model.verdict;
}

TEST(Verdict, HoldsOnlyAfterACompleteSearch) {
  EXPECT_EQ(verdictOf(modelWith(false, false), {}), Verdict::Holds);
  EXPECT_EQ(verdictOf(modelWith(false, true), {}), Verdict::Incomplete);
  EXPECT_EQ(verdictOf(modelWith(true, true), {}), Verdict::Violated);
}

TEST(Verdict, OfAShrunkProgramIsIncompleteUnlessTheWholeOneWasSeenToFail) {
  TestResult test;
  test.shrunk = {"a loop was cut"};
  EXPECT_EQ(verdictOf(modelWith(false, false), test), Verdict::Incomplete);
  ModelResult model = modelWith(true, false);
  decide(model, test, false);
  EXPECT_EQ(model.verdict, Verdict::Incomplete);
  model.seenViolated = true;
  decide(model, test, false);
  EXPECT_EQ(model.verdict, Verdict::Violated);
  EXPECT_THAT(model.gaps, ElementsAre(kShrunkGap));
}

TEST(Verdict, CountsRacesOnlyIfAskedTo) {
  TestResult test;
  test.races.emplace();
  test.racesComplete = false;
  EXPECT_EQ(verdictOf(modelWith(false, false), test), Verdict::Holds);
  EXPECT_EQ(verdictOf(modelWith(false, false), test, true), Verdict::Incomplete);
  test.races = std::vector<Race>(1);
  EXPECT_EQ(verdictOf(modelWith(false, false), test, true), Verdict::Violated);
}

TEST(Verdict, TakesAFailureFromAJvmButNoHangThatRestsOnTime) {
  const auto counts = [](const char* backend, End end) {
    jmm::Run run{backend};
    run.histogram.push_back({.count = 1, .uncertain = true});
    endAbnormally(run.histogram[0].outcome, {end, "failed", "main", {}});
    return sawViolation(run);
  };
  EXPECT_TRUE(counts("jvm", End::Assertion));
  EXPECT_FALSE(counts("jvm", End::Hang));
  EXPECT_FALSE(counts("native", End::Assertion));
}

TEST(Deadline, SaysWhenItLeavesTimeForTheReport) {
  EXPECT_THAT(
      [] { Deadline(1000).earlierBy(2000).check(); },
      ThrowsMessage<LimitReached>(HasSubstr("stopped early, so that its many outcomes can be reported")));
  EXPECT_THAT([] { Deadline(0).check(); },
              ThrowsMessage<LimitReached>(HasSubstr("the time-out of 0 s passed")));
}

}  // namespace
}  // namespace jmm
