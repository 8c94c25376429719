// What surrounds a run: its folder and child processes, the reading of its output, and its judging.

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/process/workspace.hpp"
#include "runner/native/harness.hpp"
#include "runner/native/legend.hpp"
#include "runner/runner.hpp"
#include "tests/runner/programs.hpp"

namespace jmm::runner {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::ThrowsMessage;

/// What the harness of plain store buffering would print on a board, with `rows` as its counts.
std::string outputWith(const std::string& rows) {
  const jmm::Test test = testOf(storeBuffering(Mode::Plain));
  const NativeHarness harness(test, Target::Arm, mappingFor(Target::Arm), {});
  return "jmmcheck-native 2\ntest built\ntarget arm\nunroll 8\nfingerprint " + harness.fingerprint() +
         "\nshrink 0\nlegend " + writeLegend(legendOf(harness.program()), harness.files()) +
         "\ncpu Some Chip\ncompiler g++ 12\ncores 4\nscenario 0\nmicroseconds 1500000\ncut 2\n" + rows;
}

Run readBack(const std::string& output) {
  return readNativeOutput(testOf(storeBuffering(Mode::Plain)), makeSource("results.txt", output), {});
}

TEST(Output, IsReadHoweverItWasCopied) {
  const std::string clean = outputWith("outcome 5 0 1 0\noutcome 7 0 0 0\noutcome 1 0 1 0\nend\n");
  std::string pasted = "\xEF\xBB\xBF\r\n";
  for (const char c : clean) pasted += c == '\n' ? " \r\n\r\n  " : std::string(1, c);
  for (const std::string& output : {clean, pasted}) {
    const jmm::Run run = readBack(output);
    std::vector<std::pair<std::string, std::uint64_t>> rows;
    for (const Count& count : run.histogram) rows.emplace_back(count.outcome.text, count.count);
    EXPECT_THAT(rows, ElementsAre(Pair("r1=0, r2=0", 7), Pair("r1=1, r2=0", 6)));
    EXPECT_EQ(run.iterations, 15U);
    EXPECT_EQ(run.cut, 2U);
    EXPECT_EQ(run.seconds, 1.5);
    EXPECT_EQ(run.cpu, "Some Chip");
  }
}

TEST(Output, IsRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"hello\n", "not the output of a harness"},
      {"jmmcheck-native 3\n", "a later version"},
      {outputWith("outcome 5 0 1 0\n"), "ends early"},
      {outputWith("outcome 5 0 1\nend\n"), "results.txt:14:1: error: this line is too short"},
      {outputWith("outcome 5 0 1 0 0\nend\n"), "results.txt:14:1: error: this line is too long"},
      {outputWith("outcome -5 0 1 0\nend\n"), "'-5' is not a number"},
      {outputWith("outcome 5 1 1 0\nend\n"), "cannot end in this way"},
      {outputWith("outcome 5 99999 1 0\nend\n"), "cannot end in this way"},
      {outputWith("noise\nend\n"), "results.txt:14:1"},
      {outputWith("end\n") + outputWith("outcome 5 0 1 0\nend\n"), "results.txt:15:1: error: more follows"},
  };
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { readBack(entry.first); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
  }
}

struct Judged {
  std::vector<std::pair<End, std::string>> model;
  std::string backend;
  Count seen;
  Standing standing;
  std::string label;
};

TEST(Judge, ForbidsOnlyWhatACompleteSearchRulesOut) {
  using enum Standing;
  const std::vector<Judged> cases{
      {{{End::Normal, "x=1"}}, "native", {{End::Normal, "x=1"}}, Allowed, "x=1"},
      {{{End::Normal, "x=1"}}, "native", {{End::Normal, "x=2"}}, Forbidden, "x=2"},
      {{{End::Normal, "a=Box@3, b=Box@3"}},
       "jvm",
       {{End::Normal, "a=Box@5e2d, b=Box@5e2d"}},
       Allowed,
       "a=Box@3, b=Box@3"},
      {{{End::Normal, "a=Box@3, b=Box@3"}},
       "jvm",
       {{End::Normal, "a=Box@5e, b=Box@77"}},
       Forbidden,
       "a=Box@5e, b=Box@77"},
      {{{End::Normal, "a=p.A$B@3"}}, "jvm", {{End::Normal, "a=A$$Lambda/0x1@ff"}}, Allowed, "a=p.A$B@3"},
      {{{End::Normal, "f=2.1474836E9"}}, "jvm", {{End::Normal, "f=2.14748365E9"}}, Allowed, "f=2.1474836E9"},
      {{{End::Normal, "d=0.30000000000000004"}}, "jvm", {{End::Normal, "d=0.3"}}, Forbidden, "d=0.3"},
      {{{End::Hang, "hang: a at 3"}}, "jvm", {{End::Deadlock, "deadlock: a at 4"}}, Allowed, "hang: a at 3"},
      {{{End::Hang, "hang: a at 3"}}, "native", {{End::Hang, "hang: a at 4"}}, Forbidden, "hang: a at 4"},
      {{{End::Normal, "x=1"}}, "jvm", {{End::Hang, "hang"}, 1, NotCovered, true}, NotCovered, "hang"},
      {{{End::Normal, "x=1"}}, "jvm", {{End::Exception, "E in a"}}, Forbidden, "E in a"},
      {{{End::Exception, "F in a"}}, "jvm", {{End::Exception, "E in a"}}, NotCovered, "E in a"},
  };
  for (const Judged& entry : cases) {
    ModelResult model{"jmm"};
    for (const auto& [end, text] : entry.model) model.outcomes.push_back({end, text});
    jmm::Run run{entry.backend};
    run.histogram.push_back(entry.seen);
    const Count judged = judge(run, model).histogram.at(0);
    EXPECT_EQ(judged.standing, entry.standing) << entry.label;
    EXPECT_EQ(judged.outcome.text, entry.label);
    model.gaps.emplace_back("a loop was cut");
    EXPECT_EQ(judge(run, model).histogram.at(0).standing, entry.standing == Allowed ? Allowed : NotCovered);
  }
}

TEST(Workspace, TellsHowAChildEnded) {
  const Workspace workspace;
  const Exit failed = workspace.run({{"sh", "-c", "printf %s \"$0\"; echo why >&2; exit 3", "$(a) 'b'"}, 60});
  EXPECT_EQ(failed.output.text, "$(a) 'b'\n");
  EXPECT_EQ(failed.describe(), "exited with status 3:\nwhy");
  EXPECT_EQ(workspace.run({{"sleep", "600"}, 0.05}).kind, Exit::Kind::TimedOut);
  EXPECT_EQ(workspace.run({{"sh", "-c", "kill -s KILL $$"}, 60}).kind, Exit::Kind::Signalled);
  EXPECT_EQ(workspace.run({{workspace.path("absent")}, 60}).kind, Exit::Kind::NotStarted);
}

TEST(Workspace, LeavesNothingBehindWhenItsOwnerIsKilled) {
  // Every process under the owner inherits this pipe, so it ends only when all of them have.
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const pid_t owner = fork();
  if (owner == 0) {
    const Workspace workspace;
    const std::string folder = workspace.path("");
    if (write(ends[1], folder.data(), folder.size()) < 0) _exit(1);
    static_cast<void>(workspace.run({{"sleep", "600"}, 600, [](double) { raise(SIGKILL); }}));
    _exit(1);
  }
  close(ends[1]);
  std::string folder;
  for (char c = 0; read(ends[0], &c, 1) == 1;) folder += c;
  close(ends[0]);
  int status = 0;
  waitpid(owner, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
  EXPECT_THAT(folder, HasSubstr("jmmcheck-"));
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST(Native, SaysWhatToInstallWhenTheCompilerIsMissing) {
  if (!hostTarget()) GTEST_SKIP() << "this machine is neither x86-64 nor AArch64";
  const std::string before = std::getenv("CXX") != nullptr ? std::getenv("CXX") : "";
  setenv("CXX", "no-such-compiler -O3", 1);
  EXPECT_THAT([] { runNative(testOf(storeBuffering(Mode::Plain)), {}); },
              ThrowsMessage<InputError>(HasSubstr("'no-such-compiler' was not found; install g++")));
  setenv("CXX", before.c_str(), 1);
}

}  // namespace
}  // namespace jmm::runner
