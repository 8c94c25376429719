#include <gmock/gmock.h>

#include <set>

#include "core/process/workspace.hpp"
#include "runner/native/bundle.hpp"
#include "runner/native/queue.hpp"
#include "tests/runner/programs.hpp"

namespace jmm::runner {
namespace {

using Labels = std::set<std::string>;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A program with every outcome that it has.
struct Case {
  std::string name;
  Program program;
  Labels outcomes;
};

Program lostUpdate() {
  Builder b;
  const Address x = b.cell();
  for (const char* name : {"a", "b", "c"}) {
    b.thread(name);
    b.add(Store{x, b.compute(Op::Add, b.load(x, Mode::Volatile), Value{1}), Mode::Volatile});
  }
  b.epilogue();
  b.show("x", b.load(x));
  return b.program;
}

/// Every kind of atomic instruction, each at a value where the width matters.
Program atomics() {
  Builder b;
  const Address narrow = b.cell(INT32_MAX);
  const Address wide = b.cell(INT32_MAX, Type::Long);
  const Address tiny = b.cell(127, Type::Byte);
  const Address real = b.cell(fromDouble(0.5), Type::Double);
  const Address bits = b.cell(6);
  b.thread("a");
  b.update(narrow, Op::Add, Type::Int, Value{1});
  b.show("cas", b.update(narrow, Op::Copy, Type::Int, Value{-5}, Value{INT32_MIN}, Mode::Acquire));
  b.show("failed", b.update(narrow, Op::Copy, Type::Int, Value{9}, Value{5}));
  b.show("swap", b.update(narrow, Op::Copy, Type::Int, Value{3}, {}, Mode::Release));
  b.update(wide, Op::Add, Type::Long, Value{1});
  b.update(tiny, Op::Add, Type::Byte, Value{1});
  b.update(real, Op::Add, Type::Double, fromDouble(1));
  const std::initializer_list<std::pair<Op, Value>> steps{
      {Op::And, 3},  {Op::Or, 8},          {Op::Xor, 3},         {Op::Min, -2},
      {Op::Max, -1}, {Op::MinUnsigned, 7}, {Op::MaxUnsigned, -3}};
  for (const auto& [op, value] : steps) b.show("old", b.update(bits, op, Type::Int, value));
  b.epilogue();
  b.show("bits", b.load(bits));
  b.show("wide", b.load(wide), Type::Long);
  b.show("tiny", b.load(tiny));
  b.show("real", b.load(real), Type::Double);
  return b.program;
}

Program lockOrder() {
  Builder b;
  const Address left = b.monitor();
  const Address right = b.monitor();
  for (const bool forward : {true, false}) {
    b.thread(forward ? "a" : "b");
    b.add(Lock{forward ? left : right});
    b.add(Lock{forward ? right : left});
    b.add(Unlock{left});
    b.add(Unlock{right});
  }
  return b.program;
}

/// The spin misses the flag if the second store comes too soon.
Program missedFlag() {
  Builder b;
  const Address flag = b.cell();
  b.thread("worker");
  b.loop([&](LabelId exit) { b.add(Jump{exit, b.load(flag)}); });
  b.thread("owner");
  b.add(Store{flag, Value{1}});
  b.add(Store{flag, Value{0}});
  return b.program;
}

/// The poller holds the monitor at the end of each round, so only a fair schedule lets the setter in.
Program pollsUnderLock() {
  Builder b;
  const Address lock = b.monitor();
  const Address ready = b.cell();
  b.thread("poller");
  b.add(Lock{lock});
  b.loop([&](LabelId exit) {
    b.add(Jump{exit, b.load(ready)});
    b.add(Unlock{lock});
    b.add(Lock{lock});
  });
  b.add(Unlock{lock});
  b.thread("setter");
  b.add(Lock{lock});
  b.add(Store{ready, Value{1}});
  b.add(Unlock{lock});
  return b.program;
}

Program startAndJoin() {
  Builder b;
  const Address x = b.cell();
  b.thread("main");
  b.add(Store{x, Value{1}});
  b.add(Start{ThreadId{1}});
  b.add(Start{ThreadId{2}});
  b.add(Join{ThreadId{1}});
  b.show("x", b.load(x));
  b.thread("child").runsFromStart = false;
  b.add(Store{x, b.compute(Op::Mul, b.load(x), Value{7})});
  Thread& daemon = b.thread("daemon");
  daemon.runsFromStart = false;
  daemon.daemon = true;
  b.loop([](LabelId) {});
  b.thread("unstarted").runsFromStart = false;
  b.add(Fail{End::Exception, "never"});
  return b.program;
}

/// Each round makes a node, which must be as good as new when the round is repeated.
Program pushes() {
  Builder b;
  const Address top = b.cell(0, Type::Reference);
  for (const char* name : {"a", "b"}) {
    b.thread(name);
    const Address node = b.cell(10);
    b.loop([&](LabelId exit) {
      b.add(Allocate{node.candidates[0], 1});
      b.add(Store{node, b.compute(Op::Add, b.load(node), Value{1})});
      const Register seen = b.load(top, Mode::Volatile);
      b.add(Jump{exit, b.compute(Op::Eq, b.update(top, Op::Copy, Type::Reference, node.object, seen), seen)});
    });
  }
  b.epilogue();
  const Register field = b.fresh();
  b.add(Load{field, {b.load(top), Value{0}, {CellId{2}, CellId{3}}}});
  b.show("field", field);
  return b.program;
}

/// A round that hands out its object must not be repeated, or the reader would see the field go back to 0.
Program publishesInLoop() {
  Builder b;
  const Address shared = b.cell(0, Type::Reference);
  const Address done = b.cell();
  const Address field = b.cell();
  b.thread("writer");
  b.loop([&](LabelId exit) {
    b.add(Allocate{field.candidates[0], 1});
    b.add(Store{field, Value{42}});
    b.add(Store{shared, field.object, Mode::Volatile});
    b.add(Jump{exit, b.load(done, Mode::Volatile)});
  });
  b.thread("reader");
  const Register object = b.fresh();
  b.loop([&](LabelId exit) {
    b.add(Load{object, shared, Mode::Volatile});
    b.add(Jump{exit, object});
  });
  const Register seen = b.fresh();
  b.add(Load{seen, {object, Value{0}, field.candidates}});
  b.add(Store{done, Value{1}, Mode::Volatile});
  b.show("seen", seen);
  return b.program;
}

/// `while (!stop) rounds++`, at a bound of one round.
Program countsRounds(bool stops) {
  Builder b;
  const Address stop = b.cell();
  const Register rounds = b.fresh();
  b.thread("worker");
  b.loop(
      [&](LabelId exit) {
        b.add(Jump{exit, b.load(stop)});
        b.add(Compute{rounds, Op::Add, Type::Int, rounds, Value{1}});
      },
      Value{0});
  b.show("rounds", rounds);
  b.thread("owner");
  b.add(Store{stop, Value{stops ? 1 : 0}});
  return b.program;
}

/// A failure outranks the deadlock of the thread that waits for a flag.
Program failsAfterPrinting() {
  Builder b;
  const Address flag = b.cell();
  b.thread("waiter");
  b.loop([&](LabelId exit) { b.add(Jump{exit, b.load(flag)}); });
  b.thread("main");
  const Register coin = b.fresh();
  b.add(Choose{coin});
  b.program.prints.push_back({"main", coin, {{"heads\n"}}});
  b.add(Fail{End::Assertion, "assertion failed"});
  return b.program;
}

std::vector<Case> cases() {
  return {
      {"sb", storeBuffering(Mode::Volatile), {"r1=0, r2=1", "r1=1, r2=0", "r1=1, r2=1"}},
      {"lost", lostUpdate(), {"x=1", "x=2", "x=3"}},
      {"atomics",
       atomics(),
       {"cas=-2147483648, failed=-5, swap=-5, old=6, old=2, old=10, old=9, old=-2, old=-1, old=7, bits=-3, "
        "wide=2147483648, tiny=-128, real=1.5"}},
      {"locks", lockOrder(), {"ends normally", "deadlock: a waits for ever at line 2"}},
      {"missed", missedFlag(), {"ends normally", "hang: worker loops for ever at line 4"}},
      {"fair", pollsUnderLock(), {"ends normally"}},
      {"join", startAndJoin(), {"x=7"}},
      {"push", pushes(), {"field=11"}},
      {"publish", publishesInLoop(), {"seen=42"}},
      {"stopped", countsRounds(true), {"rounds=0"}},
      {"unstopped", countsRounds(false), {"hang: worker loops for ever at line 5"}},
      {"fails",
       failsAfterPrinting(),
       {"assertion failed in main at line 2", "assertion failed in main at line 2; main prints \"heads\""}},
  };
}

Labels labelsOf(const Run& run) {
  Labels labels;
  for (const Count& count : run.histogram) labels.insert(count.outcome.text);
  return labels;
}

/// Runs for longer and longer until `enough`, so that a busy machine costs time and not a failure.
template <class Runner, class Enough>
Run persist(Runner run, Enough enough) {
  for (double seconds = 0.02;; seconds *= 4) {
    Run result = run(RunOptions{{}, seconds});
    if (enough(result) || seconds > 60) return result;
  }
}

bool hasTool(const std::string& name) { return Workspace().run({{name, "--version"}, 60}).succeeded(); }

TEST(Native, SeesEveryOutcomeAndNoOther) {
  if (!hostTarget()) GTEST_SKIP() << "this machine is neither x86-64 nor AArch64";
  NativeQueue queue;
  std::vector<std::pair<Case, NativeQueue::Ticket>> waiting;
  for (const Case& entry : cases())
    waiting.emplace_back(entry, queue.add(harnessForHost(testOf(entry.program), {})));
  std::uint64_t cut = 0;
  for (const auto& job : waiting) {
    const Case& entry = job.first;
    const jmm::Run run = persist(
        [&](const RunOptions& options) { return queue.run(job.second, testOf(entry.program), options); },
        [&](const jmm::Run& seen) { return seen.histogram.size() >= entry.outcomes.size(); });
    EXPECT_EQ(labelsOf(run), Labels(entry.outcomes.begin(), entry.outcomes.end())) << entry.name;
    std::uint64_t counted = run.cut;
    for (const Count& count : run.histogram) counted += count.count;
    EXPECT_EQ(run.iterations, counted) << entry.name;
    EXPECT_FALSE(run.compiler.empty());
    cut += run.cut;
  }
  EXPECT_GT(cut, 0U);
}

TEST(Native, CatchesAFenceMissingFromTheEmitter) {
  if (hostTarget() != Target::X86) GTEST_SKIP() << "the fence is in the x86 column of the table";
  const jmm::Test test = testOf(storeBuffering(Mode::Volatile));
  Mapping broken = mappingFor(Target::X86);
  broken[Operation::VolatileStore].after.clear();
  ModelResult model{"tso", Verdict::Holds};
  for (const char* allowed : {"r1=0, r2=1", "r1=1, r2=0", "r1=1, r2=1"})
    model.outcomes.push_back({End::Normal, allowed});
  const auto forbidden = [](const jmm::Run& run) {
    Labels labels;
    for (const Count& count : run.histogram) {
      if (count.standing == Standing::Forbidden) labels.insert(count.outcome.text);
    }
    return labels;
  };
  // The only note that this test can get is that its two threads shared a core.
  const jmm::Run run = persist(
      [&](const RunOptions& options) {
        return judge(compileAndRun(test, NativeHarness(test, Target::X86, broken, {}), options), model);
      },
      [&](const jmm::Run& seen) { return !forbidden(seen).empty() || !seen.notes.empty(); });
  if (!run.notes.empty()) GTEST_SKIP() << "a reordering needs two cores";
  EXPECT_EQ(forbidden(run), Labels{"r1=0, r2=0"});
}

/// Arm's own instructions, which only litmus tests have.
Program armOnly() {
  Builder b(Target::Arm);
  const Address x = b.cell(1);
  const Address y = b.cell(5, Type::Long);
  b.thread("P0");
  const Register unpaired = b.fresh();
  b.add(Store{x, Value{9}, Mode::Plain, unpaired});
  b.show("unpaired", unpaired);
  const Register value = b.fresh();
  b.loop([&](LabelId exit) {
    const Register status = b.fresh();
    b.add(Load{value, x, Mode::Acquire, true});
    b.add(Store{x, b.compute(Op::Add, value, Value{1}), Mode::Release, status});
    b.add(Jump{exit, status, true});
  });
  b.add(Update{std::nullopt, y, Op::Add, Type::Long, Value{2}, std::nullopt, Mode::Plain});
  for (auto kind = index(FenceKind::DmbSy); kind <= index(FenceKind::Isb); ++kind)
    b.add(Fence{static_cast<FenceKind>(kind)});
  const Register picked = b.fresh();
  b.add(Select{picked, value, b.load(y, Mode::AcquirePc), Value{0}, true});
  b.show("picked", picked);
  b.show("x", b.load(x));
  return b.program;
}

class Arm : public testing::TestWithParam<bool> {};

TEST_P(Arm, HarnessHasTheTablesInstructionsAndRunsUnderQemu) {
  const bool lse = GetParam();
  if (!hasTool("aarch64-linux-gnu-g++") || !hasTool("qemu-aarch64"))
    GTEST_SKIP() << "needs g++-aarch64-linux-gnu and qemu-user";
  std::vector<Case> all = cases();
  all.push_back({"arm", armOnly(), {"unpaired=1, picked=7, x=2"}});
  Bundle bundle;
  for (const Case& entry : all) bundle.add(harnessFor(testOf(entry.program), Target::Arm, {}));
  const Workspace workspace;
  const std::string program = workspace.path("harness");
  const Exit built =
      workspace.run({{"aarch64-linux-gnu-g++", "-std=c++20", "-O1", "-static", "-pthread",
                      lse ? "-march=armv8.1-a" : "-march=armv8-a",
                      workspace.write("harness.cpp", runtimeFor(Target::Arm) + bundle.source()), "-c", "-o",
                      program + ".o"},
                     300});
  ASSERT_TRUE(built.succeeded()) << built.describe();
  const std::string listing =
      workspace.run({{"aarch64-linux-gnu-objdump", "-d", program + ".o"}, 60}).output.text;
  for (const char* instruction :
       {"ldar", "stlr", "dmb\tish\n", "dmb\tishld", "ldaxr", "stlxr", "ldapr", "csel", "isb"}) {
    EXPECT_NE(listing.find(std::string("\t") + instruction), std::string::npos) << instruction;
  }
  for (const char* instruction :
       {"casal\t", "casl\t", "casa\t", "ldaddal\t", "swpl\t", "ldclral\t", "stadd\t"}) {
    EXPECT_EQ(listing.find(std::string("\t") + instruction) != std::string::npos, lse) << instruction;
  }
  ASSERT_TRUE(
      workspace.run({{"aarch64-linux-gnu-g++", "-static", "-pthread", program + ".o", "-o", program}, 300})
          .succeeded());

  for (std::size_t i = 0; i < all.size(); ++i) {
    // On an x86 host qemu lets ldar pass stlr, which Arm forbids.
    const auto faithful = [&](const jmm::Run& run) {
      Labels labels = labelsOf(run);
      if (all[i].name == "sb") labels.erase("r1=0, r2=0");
      return labels;
    };
    const jmm::Run run = persist(
        [&](const RunOptions& options) {
          const Exit exit = workspace.run(
              {{"qemu-aarch64", program, std::to_string(i), std::to_string(options.seconds * 2)}, 300});
          const SourcePtr output = makeSource("results.txt", exit.output.text);
          EXPECT_EQ(targetOfOutput(output), Target::Arm);
          return readNativeOutput(testOf(all[i].program), output, options);
        },
        [&](const jmm::Run& seen) { return faithful(seen).size() >= all[i].outcomes.size(); });
    EXPECT_EQ(faithful(run), Labels(all[i].outcomes.begin(), all[i].outcomes.end())) << all[i].name;
    EXPECT_THAT(run.compiler, HasSubstr(lse ? "with LSE" : "without LSE"));
  }
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutLse, Arm, testing::Bool());

TEST(Native, RefusesALitmusTestOfAnotherArchitecture) {
  EXPECT_THAT([] { emitCpp(testOf(armOnly()), Target::X86, {}); },
              ThrowsMessage<InputError>(HasSubstr("written for arm")));
}

TEST(Native, KeepsATestsNameAsText) {
  jmm::Test test = testOf(storeBuffering(Mode::Plain));
  test.name = "a\"\\\n#error é";
  EXPECT_THAT(emitCpp(test, Target::X86, {}), HasSubstr(R"(\ntest a\042\134 #error \303\251\n)"));
}

}  // namespace
}  // namespace jmm::runner
