// The JVM runner, and through it the front end against the real language.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "checker/solver/checker.hpp"
#include "core/process/workspace.hpp"
#include "frontend/java/frontend.hpp"
#include "runner/labels.hpp"
#include "runner/runner.hpp"
#include "tests/runner/java_generator.hpp"

namespace jmm::runner {
namespace {

using Labels = std::set<std::string>;

class Jvm : public testing::Test {
 protected:
  void SetUp() override {
    if (!workspace.run({{"javac", "-version"}, 120}).succeeded()) GTEST_SKIP() << "needs a JDK";
  }

  [[nodiscard]] jmm::Test load(const std::string& name, const std::string& text) const {
    return frontend::loadJava(readSource(workspace.write(name, text)), {}).at(0);
  }

  /// The labels as the harness's own reader spells them, and then after judging; none may be left unlisted.
  static std::pair<Labels, Labels> run(const jmm::Test& test) {
    const TestResult checked = checker::check(test, {checker::loadModel("jmm")}, {});
    EXPECT_TRUE(checked.models[0].complete());
    const jmm::Run seen = runJvm(test, {{checked.unroll}, 0.05});
    std::pair<Labels, Labels> labels;
    for (const Count& count : seen.histogram) labels.first.insert(count.outcome.text);
    for (const Count& count : judge(seen, checked.models[0]).histogram) {
      EXPECT_EQ(count.standing, Standing::Allowed) << count.outcome.text;
      labels.second.insert(count.outcome.text);
    }
    return labels;
  }

  Workspace workspace;
};

TEST_F(Jvm, RunsThreadBlocksWithAllThatMjAdds) {
  const auto [own, judged] =
      run(load("blocks.mj", R"(// Saved in C:\users, with "quotes """ and a no-break space.
)"
                            "static\u00A0int x = 1;\n"
                            R"(import java.util.concurrent.atomic.AtomicLong;
enum Mood { GOOD }
class Holder { static int made; int id = ++made + x; Holder() { Thread.sleep(0); } }
final AtomicLong total = new AtomicLong(call(() -> 5));
int call(Callable<Integer> task) { return task.call(); }
thread writer { var r = new Holder(); long late; x = 2; if (x == 2) return; int never = 3; }
thread reader {
  writer.join();
  Runnable nap = () -> Thread.sleep(0);
  String r = "a\"\\b 笔", unused = """
    x""";
  int seen = x;
  System.out.println(Thread.currentThread().getName() + " " + new Thread().getName());
}
observe writer.r.id, (reader.r + seen), never, total, Mood.GOOD, 1 / 3f;
exists seen == 2;
assert x == 2 : "x is " + x;
)"));
  const Labels expected{
      R"(writer.r.id=2, (reader.r + seen)=a"\b 笔2, never=0, total=5, Mood.GOOD=GOOD, 1 / 3f=0.33333334, x=2; )"
      R"(reader prints "reader Thread-0")"};
  EXPECT_EQ(own, expected);
  EXPECT_EQ(judged, expected);
}

TEST_F(Jvm, RunsAMainProgramAcrossFiles) {
  static_cast<void>(workspace.write("shop/Till.java",
                                    "package shop;\npublic class Till {\n  static void fail() { throw new "
                                    "IllegalStateException(); }\n}\n"));
  const auto [own, judged] = run(load("shop/Pasted.java", R"(package shop;
public class Shop {
  private static int sales;
  static class Item {}
  public static void main(String[] args) throws Exception {
    Thread clerk = new Thread(() -> System.out.println(++sales + " " + new Item()));
    clerk.start();
    clerk.join();
    Till.fail();
  }
})"));
  EXPECT_THAT(
      judged,
      testing::ElementsAre(testing::MatchesRegex(
          R"(IllegalStateException in main at Till.java:3; Thread-0 prints "1 shop.Shop\$Item@.*")")));
}

TEST_F(Jvm, RunsAJcstressTestWithoutItsJar) {
  const auto [own, judged] = run(load("Sum.java", R"(import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.IZ_Result;
import static org.openjdk.jcstress.annotations.Expect.*;
@JCStressTest @Outcome(id = "3, true", expect = ACCEPTABLE, desc = "(both) added")
public class Sum {
  @State public static class Cell { int x; }
  @Actor public void one(Cell cell) { synchronized (cell) { cell.x += 1; } }
  @Actor public void two(IZ_Result r, Cell cell) { synchronized (cell) { cell.x += 2; } r.r2 = true; }
  @Arbiter public void sum(Cell cell, IZ_Result r) { r.r1 = cell.x; }
})"));
  EXPECT_EQ(own, Labels{"3, true"});
}

TEST_F(Jvm, CountsAThreadThatWaitsForEver) {
  const auto [own, judged] =
      run(load("stuck.mj",
               "final Object m = new Object();\nthread a { synchronized (m) { m.wait(); } }\nthread b {}\n"));
  EXPECT_EQ(own, Labels{"deadlock: a waits for ever at line 2"});
}

TEST_F(Jvm, DoesNotJudgeADateOrWhichWorkerAPoolPicks) {
  for (const char* body :
       {"System.out.println(new Date());",
        "for (int i = 0; i < 3; i++) CompletableFuture.runAsync(() -> System.out.println(1)).join();"}) {
    const jmm::Test test = load("chosen.mj", fmt::format("thread a {{ {} }}", body));
    const jmm::Run seen = judge(runJvm(test, {{}, 0.05}), ModelResult{"jmm"});
    ASSERT_FALSE(seen.histogram.empty());
    for (const Count& count : seen.histogram) {
      EXPECT_NE(count.standing, Standing::Forbidden) << count.outcome.text;
      EXPECT_FALSE(count.outcome.output.empty());
    }
  }
}

/// The labels of a run of a file in jvm/, with no help from the solver.
Labels runAlone(const std::string& file, const std::string& name,
                const std::vector<std::string>& classPath = {}) {
  RunOptions options{{}, 0.01};
  options.classPath = classPath;
  const SourcePtr source = readSource(std::string(JMMCHECK_SOURCE_DIR) + "/tests/runner/jvm/" + file);
  Labels labels;
  for (const Count& count : runJvm(jmm::Test{jmm::Test::Kind::Main, name, source}, options).histogram)
    labels.insert(count.outcome.text + (count.outcome.violates && !count.uncertain ? "!" : ""));
  return labels;
}

TEST_F(Jvm, RunsWhatTheSolverRefuses) {
  EXPECT_EQ(runAlone("Reflective.java", "Reflective"), Labels{"fields=1"});
}

TEST_F(Jvm, CountsAnExitStatus) {
  EXPECT_EQ(runAlone("Exits.java", "Exits"), Labels{"exit status 3 in main at line 4!"});
}

TEST_F(Jvm, GivesAnExceptionToTheDefaultHandler) {
  EXPECT_EQ(runAlone("Handled.java", "Handled"), Labels{R"(main prints "handled")"});
}

TEST_F(Jvm, StartsEachInstanceWithTheSameSettings) {
  EXPECT_EQ(runAlone("Settings.java", "Settings"), Labels{R"(main prints "null null true")"});
}

TEST_F(Jvm, GradesAnExceptionInTerminationMode) {
  EXPECT_EQ(runAlone("Interrupted.java", "Interrupted"), Labels{"ERROR"});
}

TEST_F(Jvm, RunsJunitTestsFromTheClassPath) {
  const std::vector<std::string> jars{"/usr/share/java/junit4.jar", "/usr/share/java/hamcrest.jar"};
  if (!std::filesystem::exists(jars[0])) GTEST_SKIP() << "needs Debian's junit4";
  EXPECT_EQ(runAlone("LibraryTest.java", "LibraryTest.fails", jars),
            Labels{"assertion failed in main at line 7!"});
  for (const char* name : {"LibraryTest.throwsAsExpected", "LibraryTest.assumes"})
    EXPECT_EQ(runAlone("LibraryTest.java", name, jars), Labels{R"(main prints "closed")"});
}

/// Set JMMCHECK_SEEDS to try more programs.
TEST_F(Jvm, PrintsWhatTheCheckerDoesForGeneratedPrograms) {
  const char* chosen = std::getenv("JMMCHECK_SEEDS");
  const unsigned count = chosen != nullptr ? std::stoul(chosen) : 40;
  std::string calls;
  std::string classes;
  for (unsigned seed = 0; seed < count; ++seed) {
    calls += fmt::format("P{}.main(words); System.out.println(\"====\");\n", seed);
    classes += generateJava(fmt::format("P{}", seed), seed);
  }
  const std::string all =
      fmt::format("{}class All {{ public static void main(String[] words) throws Exception {{\n{}}} }}\n{}",
                  kGeneratedImports, calls, classes);
  const Exit real = workspace.run({{"java", "-XX:TieredStopAtLevel=1", "-Duser.language=en",
                                    "-Duser.country=US", workspace.write("All.java", all)},
                                   600});
  ASSERT_TRUE(real.succeeded()) << real.describe();

  const checker::ModelPtr model = checker::loadModel("sc");
  std::string_view rest = real.output.text;
  for (unsigned seed = 0; seed < count; ++seed) {
    const std::string_view expected = rest.substr(0, rest.find("====\n"));
    rest.remove_prefix(expected.size() + 5);
    const std::string text = std::string(kGeneratedImports) + generateJava(fmt::format("P{}", seed), seed);
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, text.substr(text.find("static void body"))));
    const ModelResult result = checker::check(load("P.java", text), {model}, {}).models.at(0);
    EXPECT_THAT(result.gaps, testing::IsEmpty());
    std::string printed;
    for (const Outcome& outcome : result.outcomes) {
      EXPECT_EQ(outcome.end, End::Normal) << outcome.text;
      for (const auto& [thread, lines] : outcome.output) {
        for (const std::string& line : lines) printed += line + '\n';
      }
    }
    if (withoutSpareDigits(printed) != withoutSpareDigits(expected))
      ADD_FAILURE() << "java prints\n" << expected << "but the checker\n" << printed;
  }
}

}  // namespace
}  // namespace jmm::runner
