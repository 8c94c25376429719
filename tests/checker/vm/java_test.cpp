// Programs with one behaviour print in the machine what they print on the JDK's own JVM.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "core/process/workspace.hpp"
#include "tests/checker/explorer/support/support.hpp"
#include "tests/oracle/settings.hpp"
#include "tests/runner/java_generator.hpp"

namespace jmm::explorer::testing {
namespace {

constexpr double kSeconds = 300;

std::string printedIn(const Outcome& outcome) {
  std::string text;
  for (const auto& [thread, lines] : outcome.output) {
    for (const std::string& line : lines) text += line + '\n';
  }
  return text;
}

class AgainstJava : public ::testing::Test {
 protected:
  std::string run(const std::string& tool, Lines words) {
    words.insert(words.begin(), options_.jdk->home() + "/bin/" + tool);
    const Exit exit = folder_.run({words, kSeconds});
    EXPECT_TRUE(exit.succeeded()) << exit.describe();
    // A SourceFile ends in a line end of its own.
    return exit.output.text.substr(0, exit.output.text.size() - 1);
  }

  /// Compiles the files, and compares each of their top-level classes that has no modifier but `public`.
  void compare(Lines files, const Lines& jars = {}) {
    options_.classPath = jars;
    options_.classPath.push_back(folder_.path("classes"));
    const std::string classPath = fmt::format("{}", fmt::join(options_.classPath, ":"));
    Lines names;
    const std::regex declaration("\n(?:public )?class (\\w+)");
    for (const std::string& file : files) {
      const std::string text = readSource(file)->text;
      for (std::sregex_iterator at(text.begin(), text.end(), declaration), end; at != end; ++at)
        names.push_back((*at)[1]);
    }
    ASSERT_FALSE(names.empty());
    files.insert(files.end(), {"-g", "-nowarn", "-cp", classPath, "-d", folder_.path("classes"),
                               programs("library/Show.java")});
    run("javac", files);
    for (const std::string& name : names) {
      expectOutput(name, run("java", {"-ea", "-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US",
                                      "-XX:TieredStopAtLevel=1", "-cp", classPath, name}));
    }
  }

  /// The search may be cut short, but each execution that it finds has to agree.
  void expectOutput(const std::string& name, const std::string& expected) {
    Options options;
    options.budget = 0.1;
    try {
      const ModelResult result = explore(subject::openClass(name, options_).at(0), options).test.models.at(0);
      EXPECT_FALSE(result.outcomes.empty()) << name;
      for (const Outcome& outcome : result.outcomes) {
        EXPECT_FALSE(outcome.violates) << name << ": " << outcome.text;
        EXPECT_EQ(printedIn(outcome), expected) << name;
      }
    } catch (const InputError& error) {
      ADD_FAILURE() << name << ": " << error.what();
    }
  }

  static std::string programs(const std::string& name) { return pathOf("checker/vm/programs/" + name); }

  Workspace folder_;
  subject::CompileOptions options_ = compileOptions();
};

TEST_F(AgainstJava, Language) { compare({programs("library/Language.java")}); }
TEST_F(AgainstJava, Utilities) { compare({programs("library/Util.java")}); }
TEST_F(AgainstJava, Reflection) { compare({programs("library/Reflective.java")}); }
TEST_F(AgainstJava, Concurrency) { compare({programs("library/Concurrent.java")}); }

TEST_F(AgainstJava, LaterReleases) {
  if (options_.jdk->release() < 21) GTEST_SKIP() << "JAVA_HOME is not JDK 21 or later";
  compare({programs("later/Later.java")});
}

TEST_F(AgainstJava, ServicesAndResources) {
  compare({programs("services/Services.java")}, {programs("services")});
}

TEST_F(AgainstJava, RandomPrograms) {
  Lines files;
  for (std::uint32_t i = 0; i < oracle::programCount(24); ++i) {
    const std::string name = fmt::format("Seed{}", oracle::firstSeed() + i);
    files.push_back(folder_.write(name + ".java", std::string(runner::kGeneratedImports) +
                                                      runner::generateJava(name, oracle::firstSeed() + i)));
  }
  compare(files);
}

TEST(Libraries, LogIntoTheOutcome) {
  const auto jars = systemJars({"slf4j-api", "slf4j-simple"});
  if (jars.empty()) GTEST_SKIP() << "slf4j is not installed";
  expectAnswersIn("checker/vm/programs/libraries", jars);
}

}  // namespace
}  // namespace jmm::explorer::testing
