// What counts as a violation, how time passes and what a verdict covers, by example.

#include <gmock/gmock.h>

#include "tests/checker/explorer/support/support.hpp"

namespace jmm::explorer::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

TEST(Rules, Violations) { expectAnswersIn("checker/explorer/programs/violations"); }
TEST(Rules, Time) { expectAnswersIn("checker/explorer/programs/time"); }
TEST(Rules, Coverage) { expectAnswersIn("checker/explorer/programs/coverage"); }

TEST(Rules, Junit) {
  const auto jars =
      systemJars({"junit4", "junit-jupiter-api", "junit-platform-commons", "opentest4j", "apiguardian-api"});
  if (jars.empty()) GTEST_SKIP() << "JUnit is not installed";
  expectAnswersIn("checker/explorer/programs/junit", jars);

  const SourcePtr timed = makeSource(
      "Timed.java", "public class Timed { @org.junit.Test(timeout = 1500) public void quick() {} }");
  EXPECT_THAT(explore(compileEach({timed}, compileOptions(jars))[0].at(0), {}).test.assumptions,
              Contains("JUnit's time-out of 1.5 s for quick does not pass."));
}

TEST(Assumptions, AreThoseThatTheProgramReliesOn) {
  const auto tests = compileEach(sourcesIn("checker/explorer/programs/assumptions"), compileOptions());
  const auto assumptionsOf = [&](std::size_t file) {
    return explore(tests.at(file).at(0), {}).test.assumptions;
  };
  EXPECT_THAT(assumptionsOf(1),
              ::testing::ElementsAre(HasSubstr("JDK " + tests[0][0].classes.jdk().version())));
  const Lines all = assumptionsOf(0);
  for (const char* part :
       {"4 processors", "time-out of more than 1 s", "hashes", "weak reference", "is printed"})
    EXPECT_THAT(all, Contains(HasSubstr(part)));
}

}  // namespace
}  // namespace jmm::explorer::testing
