#include "cli/options.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace jmm::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Options parse(std::vector<const char*> words) {
  words.insert(words.begin(), "jmmcheck");
  return std::get<Options>(parseOptions(static_cast<int>(words.size()), words.data()));
}

TEST(Options, HaveTheirDefaults) {
  const Options options = parse({"A.java"});
  EXPECT_EQ(options.engine, std::nullopt);
  EXPECT_EQ(options.processors, 4);
  EXPECT_EQ(options.stall, 1);
  EXPECT_EQ(options.memory, 4);
  EXPECT_EQ(options.calls, 3);
  EXPECT_FALSE(options.timeoutGiven);
}

TEST(Options, AreSpelledAsForJava) {
  const Options options = parse({"-cp", "a.jar:lib/*", "A.java", "--class-path=out", "-Dk=v=w", "-Dflag",
                                 "-D", "list=a,b", "-Dk=last", "--java-home", "/jdk", "B.java"});
  EXPECT_THAT(options.inputs, ElementsAre("A.java", "B.java"));
  EXPECT_THAT(options.classPath, ElementsAre("a.jar", "lib/*", "out"));
  EXPECT_THAT(options.properties, ElementsAre(Pair("flag", ""), Pair("k", "last"), Pair("list", "a,b")));
  EXPECT_EQ(options.javaHome, "/jdk");
}

TEST(Options, DescribeATestOfAClass) {
  const Options options = parse({"--class", "p.Queue", "--methods", "offer,poll", "--one-thread", "offer",
                                 "--one-thread", "poll,peek", "--calls", "4", "--stall", "inf", "--engine",
                                 "explorer", "--timeout", "60", "--memory", "0.5"});
  EXPECT_THAT(options.classes, ElementsAre("p.Queue"));
  EXPECT_THAT(options.methods, ElementsAre("offer", "poll"));
  EXPECT_THAT(options.oneThread, ElementsAre(ElementsAre("offer"), ElementsAre("poll", "peek")));
  EXPECT_EQ(options.calls, 4);
  EXPECT_TRUE(std::isinf(options.stall));
  EXPECT_EQ(options.engine, Engine::Explorer);
  EXPECT_TRUE(options.timeoutGiven);
  EXPECT_EQ(options.memory, 0.5);
}

TEST(Options, TakeAWordAsItIs) {
  EXPECT_EQ(parse({"a.mj", "--why", "[x]=1 /\\ [y]"}).why, "[x]=1 /\\ [y]");
  EXPECT_EQ(parse({"a.mj", "--patch", "2"}).patch, 2U);
  EXPECT_THAT(parse({"--patch", "a.mj"}).inputs, ElementsAre("a.mj"));
  EXPECT_EQ(parse({"a.mj", "--patch"}).patch, 1U);
}

TEST(Options, RefuseBadValuesByName) {
  for (const auto& [name, value] : std::vector<std::pair<const char*, const char*>>{{"--engine", "fast"},
                                                                                    {"--processors", "0"},
                                                                                    {"--stall", "-1"},
                                                                                    {"--stall", "nan"},
                                                                                    {"--memory", "4GB"},
                                                                                    {"--calls", "1"},
                                                                                    {"--methods", ","},
                                                                                    {"-D", "=1"}}) {
    try {
      parse({"A.java", name, value});
      ADD_FAILURE() << name << " took " << value;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr(name));
    }
  }
}

}  // namespace
}  // namespace jmm::cli
