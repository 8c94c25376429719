// @ModelCheck under JUnit's console launcher.

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <pugixml.hpp>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ModelCheck : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const char* name :
         {"junit-jupiter-api", "junit-jupiter-engine", "junit-platform-commons", "junit-platform-console",
          "junit-platform-engine", "junit-platform-launcher", "junit-platform-reporting", "apiguardian-api",
          "opentest4j", "opentest4j-reporting-events", "opentest4j-reporting-schema", "picocli"}) {
      const std::string jar = std::string("/usr/share/java/") + name + ".jar";
      if (!std::filesystem::exists(jar)) GTEST_SKIP() << jar << " is not installed";
      jars_ += ":" + jar;
    }
  }

  /// Compiles the folder's sources and runs them. Returns each test's failure by its name; "" if it passed.
  std::map<std::string, std::string> launch(const std::string& options = "") {
    const Ran ran =
        sandbox_.run("javac -g -d classes -cp '" + jars_ + "' $(find src -name '*.java') && java " + options +
                     " -cp '" + jars_ +
                     "' org.junit.platform.console.ConsoleLauncher -cp classes "
                     "--scan-classpath --reports-dir reports >&2; cat reports/TEST-junit-jupiter.xml");
    pugi::xml_document report;
    EXPECT_TRUE(report.load_string(ran.output.c_str())) << ran.errors;
    std::map<std::string, std::string> failures;
    for (const pugi::xml_node test : report.child("testsuite").children("testcase")) {
      failures[std::string(test.attribute("classname").value()) + "." + test.attribute("name").value()] =
          std::string(test.child_value("failure")) + test.child_value("error");
    }
    return failures;
  }

  void bringExample() const {
    ASSERT_EQ(sandbox_.run("cp -r '" JMMCHECK_SOURCE_DIR "/examples/service/src' .").code, 0);
  }

  Sandbox sandbox_;
  std::string jars_ = JMMCHECK_JUNIT_JAR;
};

TEST_F(ModelCheck, TheExampleFailsAndPassesAsItsPageSays) {
  bringExample();
  const auto failures = launch();
  ASSERT_EQ(failures.size(), 2U);
  EXPECT_EQ(failures.at("shop.RepairedStockTest.sellsTheLastItemOnce()"), "");
  EXPECT_THAT(failures.at("shop.StockTest.sellsTheLastItemOnce()"),
              AllOf(HasSubstr("from 0 to -1"), HasSubstr("| left.decrementAndGet();"),
                    HasSubstr("at shop.StockTest.sellsTheLastItemOnce(StockTest.java:17)")));
}

TEST_F(ModelCheck, AMissingProgramFailsAndSaysWhatToInstall) {
  bringExample();
  EXPECT_THAT(launch("-Djmmcheck.program=./missing").at("shop.RepairedStockTest.sellsTheLastItemOnce()"),
              HasSubstr("Install the jmmcheck package"));
}

TEST_F(ModelCheck, EachVerdictMeetsEachExpectation) {
  sandbox_.bring("tests/junit/programs/VerdictsTest.java", "src/test/java");
  const auto failures = launch();
  ASSERT_EQ(failures.size(), 11U);
  for (const auto& [name, failure] : failures)
    EXPECT_EQ(failure.empty(), name.find(".passes") != std::string::npos) << name << failure;
  for (const auto& [name, text] : {std::pair("failsUnderAllModels", "Under arm and jmm: assertion failed"),
                                   {"failsAsItHolds", "A violation was expected"},
                                   {"failsOnItsRace", "Data race on"},
                                   {"failsAsIncomplete", "there is no proof"},
                                   {"failsAsUnsupported", "not supported"},
                                   {"failsOnAWrongOption", "no such model"}}) {
    EXPECT_THAT(failures.at(std::string("VerdictsTest.") + name + "()"), HasSubstr(text));
  }
}

}  // namespace
}  // namespace jmm::cli
