// The rules for a class with no test in it, by example.

#include <gmock/gmock.h>

#include <sstream>

#include "checker/solver/checker.hpp"
#include "core/process/files.hpp"
#include "tests/checker/explorer/support/support.hpp"

namespace jmm::explorer::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

subject::CompiledTest compiled(const std::string& name) {
  return subject::compile(readSource(pathOf("checker/classes/" + name + ".java")), compileOptions()).at(0);
}

Lines checkJdk(const std::string& name, std::vector<std::string> methods, int calls) {
  Options options;
  options.classes.methods = std::move(methods);
  options.calls = calls;
  return describe(subject::openClass(name, compileOptions()).at(0), options);
}

// Each program's lines that start with "//= " are its verdict, its smallest violation and its notes.
TEST(Classes, GiveTheirAnswers) {
  const std::vector<SourcePtr> sources = sourcesIn("checker/classes/programs");
  const auto tests = compileEach(sources, compileOptions());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Lines expected;
    std::istringstream text(sources[i]->text);
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("//= ")) expected.push_back(line.substr(4));
    }
    Lines found = describe(tests[i].at(0), {});
    std::erase_if(found, [](const std::string& line) {
      return line.starts_with("normal: the results") || line.starts_with("gap: the larger") ||
             line.starts_with("race: ");
    });
    EXPECT_EQ(found, expected) << sources[i]->path;
  }
}

TEST(Classes, ACallThatHasEndedComesFirst) {
  Options options;
  options.everything = true;
  EXPECT_THAT(describe(compiled("programs/StaleCopy"), options),
              Contains("normal: set()  ||  fast() = 0  ||  exact() = 1"));
}

TEST(Classes, AResultThatIsNotReadIsAnAssumption) {
  EXPECT_THAT(explore(compiled("options/Promises"), {}).test.assumptions,
              Contains(HasSubstr("returned CompletableFuture")));
}

TEST(Classes, OneThreadKeepsCallsTogether) {
  const subject::CompiledTest ring = compiled("options/Ring");
  Options options;
  options.classes.oneThread = {{"offer"}};
  EXPECT_THAT(describe(ring, options), Contains(HasSubstr("poll() = true  ||  poll() = ")));
  options.classes.oneThread = {{"offer"}, {"poll"}};
  EXPECT_EQ(describe(ring, options).at(0), "holds");
  options.classes.oneThread = {{"offer", "poll"}};
  EXPECT_EQ(describe(ring, options).at(0), "incomplete");
}

TEST(Classes, JobsShareTheScenarios) {
  const subject::CompiledTest ring = compiled("options/Ring");
  Options options;
  options.classes.oneThread = {{"offer"}, {"poll"}};
  options.calls = 5;
  const TestResult alone = explore(ring, options).test;
  options.jobs = 3;
  const TestResult shared = explore(ring, options).test;
  EXPECT_TRUE(shared.models.at(0).complete());
  EXPECT_THAT(shared.scope, HasSubstr("scenarios of up to 5 calls"));
  EXPECT_EQ(shared.scope, alone.scope);
}

TEST(Classes, ACutSearchIsIncomplete) {
  Options options;
  options.classes.oneThread = {{"offer"}, {"poll"}};
  options.budget = 1e-4;
  EXPECT_THAT(describe(compiled("options/Ring"), options),
              ElementsAre("incomplete", StartsWith("normal: "), StartsWith("gap: ")));
}

TEST(Classes, AreCheckedUnderEachModel) {
  Options options;
  options.models = {"sc", "tso", "arm", "jmm"};
  options.allows = explorer::testing::confirms;
  Lines found;
  for (const ModelResult& model : explore(compiled("options/PlainFlag"), options).test.models) {
    const auto wrong = std::ranges::find_if(model.outcomes, &Outcome::violates);
    found.push_back(wrong != model.outcomes.end() ? wrong->text : model.complete() ? "holds" : "cut");
  }
  EXPECT_THAT(found, ElementsAre("holds", "holds", "set()  ||  get() = 0", "set()  ||  get() = 0"));
}

TEST(Classes, AViolationSaysWhyEachOrderFails) {
  Options options;
  options.witnesses = Witnesses::Violations;
  EXPECT_THAT(explore(compiled("programs/LostCount"), options).test.models.at(0).witnesses.at(0).remarks,
              ElementsAre("In the order A's hit(), B's hit(): main's count() returns 2.",
                          "In the order B's hit(), A's hit(): main's count() returns 2."));
}

TEST(Classes, TheEmittedProgramFailsToo) {
  for (const char* name : {"LostCount", "TwoCallsBefore", "TwoInstances", "OppositeLocks"}) {
    SCOPED_TRACE(name);
    const subject::CompiledTest test = compiled(std::string("programs/") + name);
    std::string subject = test.sources->all().at(0)->text;
    subject.erase(subject.find("public class"), std::string("public ").size());
    const SourcePtr program =
        makeSource(std::string(name) + "Scenario.java", explore(test, {}).program + subject);
    const Lines lines = describe(subject::compile(program, compileOptions()).at(0), {});
    EXPECT_EQ(lines.at(0), "violated");
    EXPECT_THAT(lines, Contains(StartsWith("normal: ")));
  }
}

TEST(JdkClasses, AnArrayListIsNotThreadSafe) {
  EXPECT_EQ(checkJdk("java.util.ArrayList", {"add", "size"}, 3).at(0), "violated");
}

TEST(JdkClasses, AConcurrentLinkedQueueIs) {
  EXPECT_EQ(checkJdk("java.util.concurrent.ConcurrentLinkedQueue", {"offer", "poll", "peek"}, 3).at(0),
            "holds");
}

TEST(JdkClasses, AConcurrentLinkedDequeIsNotLinearizable) {
  if (compileOptions().jdk->release() != 17) GTEST_SKIP() << "this is known of JDK 17";
  EXPECT_EQ(checkJdk("java.util.concurrent.ConcurrentLinkedDeque",
                     {"addFirst", "addLast", "pollFirst", "peekLast"}, 4)
                .at(0),
            "violated");
}

}  // namespace
}  // namespace jmm::explorer::testing
