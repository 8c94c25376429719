// Whole outcome sets of small programs, each of which turns on one rule.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/checker/solver/support.hpp"

namespace jmm::checker::testing {
namespace {

struct Case {
  const char* name;
  const char* program;
  Rows sc;
  /// What each of tso, arm and jmm allows besides what sc does.
  Rows tso = {};
  Rows arm = {};
  Rows jmm = {};
};

const std::vector<Case> kCases{
    {"PlainReadsAreNotCoherent",
     "int x; thread a { x = 1; } thread b { int r = x, s = x; }",
     {"0 0", "0 1", "1 1"},
     {},
     {},
     {"1 0"}},
    {"AFenceMakesPlainReadsCoherent",
     "int x; thread a { x = 1; } thread b { int r = x; VarHandle.acquireFence(); int s = x; }",
     {"0 0", "0 1", "1 1"}},
    {"OpaqueReadsAreCoherent",
     "final AtomicInteger x = new AtomicInteger(); thread a { x.setOpaque(1); } thread b { int r = "
     "x.getOpaque(), s = x.getOpaque(); }",
     {"0 0", "0 1", "1 1"}},
    {"ReleaseAndAcquireAllowStoreBuffering",
     "final AtomicInteger x = new AtomicInteger(), y = new AtomicInteger();"
     "thread a { x.setRelease(1); int r = y.getAcquire(); } thread b { y.setRelease(1); int s = "
     "x.getAcquire(); }",
     {"0 1", "1 0", "1 1"},
     {"0 0"},
     {"0 0"},
     {"0 0"}},
    {"FullFencesOrderPlainAccesses",
     "int x, y; thread a { x = 1; VarHandle.fullFence(); int r = y; } thread b { y = 1; "
     "VarHandle.fullFence(); int s = x; }",
     {"0 1", "1 0", "1 1"}},
    {"ReleasePassesThroughAnUpdate",
     "int x; final AtomicInteger f = new AtomicInteger(); thread a { x = 1; f.setRelease(1); }"
     "thread b { f.weakCompareAndSetPlain(1, 2); } thread c { int r = f.getAcquire() == 2 ? x : -1; }",
     {"-1", "1"}},
    {"StoreStoreFenceLeavesLoadsAlone",
     "int x, y; thread a { int r = x; VarHandle.storeStoreFence(); y = 1; } thread b { int s = y; "
     "VarHandle.fullFence(); x = 1; }",
     {"0 0", "0 1", "1 0"},
     {},
     {"1 1"},
     {"1 1"}},
    {"FinalFieldsCoverWhatTheyReach",
     "class Box { final int[] cells; Box() { cells = new int[] {7}; } } Box box;"
     "thread a { box = new Box(); } thread b { Box seen = box; int r = seen == null ? -1 : seen.cells[0]; }",
     {"-1", "7"}},
    {"AFinalIndexCoversNothing",
     "class Box { final int at; Box() { at = 1; } } final int[] cells = new int[2]; Box box;"
     "thread a { cells[1] = 7; box = new Box(); } thread b { Box seen = box; int r = seen == null ? -1 : "
     "cells[seen.at]; }",
     {"-1", "7"},
     {},
     {},
     {"0"}},
    {"TheLastValueOfALongMayTear",
     "long x; thread a { x = -1L; } thread b { x = 1L; } observe x;",
     {"-1", "1"},
     {},
     {},
     {"-4294967295", "4294967295"}},
    {"NoValueComesOutOfThinAir",
     "int x, y; thread a { int r = x; y = r; } thread b { int s = y; x = s; } thread c { x = 0; }",
     {"0 0"}},
    {"AWriteInBothArmsMayGoFirst",
     "int x, y; thread a { int r = x; if (r == 1) y = 1; else y = 1; } thread b { int s = y; x = s; }",
     {"0 0", "0 1"},
     {},
     {},
     {"1 1"}},
    {"AConditionalWriteCannotJustifyItself",
     "int x, y; thread a { int r = x; if (r == 1) y = 1; } thread b { int s = y; if (s == 1) x = 1; }",
     {"0 0"}},
    {"AWriteMayMoveIntoACriticalSection",
     "int x, y; final Object m = new Object();"
     "thread a { int r = x; synchronized (m) {} y = 1; } thread b { int s = y; x = s; }",
     {"0 0", "0 1"},
     {},
     {"1 1"},
     {"1 1"}},
    {"APlainSpinMayHang",
     "boolean stop; thread a { while (!stop) {} } thread b { stop = true; } observe stop;",
     {"true"},
     {},
     {},
     {"hang"}},
    {"ALaterRoundSynchronizes",
     "boolean stop; volatile int v; thread a { while (!stop) { int t = v; } } thread b { stop = true; v = 1; "
     "} observe stop;",
     {"true"}},
    {"AnOuterRoundSynchronizesItsInnerLoop",
     "boolean pause, stop; volatile int v; thread a { for (boolean done = false; !done;) { do { done = stop; "
     "} while (pause); int t = v; } }"
     "thread b { pause = false; stop = true; v = 1; } observe stop;",
     {"true"}},
    {"ASpinUnderAMonitorEnds",
     "boolean stop; final Object m = new Object(); thread a { while (true) synchronized (m) { if (stop) "
     "break; } }"
     "thread b { synchronized (m) { stop = true; } } observe stop;",
     {"true"}},
    {"ASpinThatHoldsTheMonitorHangs",
     "volatile boolean stop; final Object m = new Object(); thread a { synchronized (m) { while (!stop) {} } "
     "}"
     "thread b { synchronized (m) { stop = true; } } observe stop;",
     {"true", "hang"}},
    {"RewritingAValueIsIdle",
     "volatile boolean stop; volatile int x; thread a { while (!stop) x = 1; } thread b { stop = true; } "
     "observe x;",
     {"0", "1"}},
    {"ASwapLockIsIdleWhileItFails",
     "final AtomicBoolean taken = new AtomicBoolean(); int n;"
     "void add() { while (taken.getAndSet(true)) {} n++; taken.set(false); } thread a { add(); } thread b { "
     "add(); } observe n;",
     {"2"}},
    {"AWeakCasDoesNotFailForEver",
     "final AtomicInteger n = new AtomicInteger(); thread a { while (!n.weakCompareAndSetVolatile(0, 1)) {} "
     "} observe n.get();",
     {"1"}},
    {"TimedWaitersHangTogether",
     "final Object m = new Object(); boolean ready; void await() { synchronized (m) { while (!ready) "
     "m.wait(10); } }"
     "thread a { await(); } thread b { await(); }",
     {"hang"}},
    {"AStartedThreadSeesWhatItsStarterWrote",
     "final int[] cells = new int[2]; final int at = ThreadLocalRandom.current().nextInt(2);"
     "thread a { cells[at] = 5; } thread b { a.join(); int r = cells[at]; } observe at, r;",
     {"0 5", "1 5"}},
    {"AStartedThreadKeepsItsFirstLoad",
     "int n; final int[] seen = new int[4]; void add() { int c = n; seen[c & 3] = 1; n = c + 1; }"
     "thread a { Thread t = new Thread(() -> add()), u = new Thread(() -> add()); t.start(); u.start(); "
     "t.join(); u.join(); } observe n;",
     {"1", "2"}},
    {"JoiningEachOtherDeadlocks", "thread a { b.join(); } thread b { a.join(); }", {"deadlock"}},
    {"ACutIsNeverAProof",
     "volatile boolean stop; volatile int n; thread a { while (!stop) n++; } thread b { stop = true; } "
     "observe stop;",
     {"true", "incomplete"}},
    {"AFailureBesideACutIsReal",
     "volatile int n; thread a { while (true) n++; } thread b { assert n == 0; }",
     {"assertion", "incomplete"}},
};

Rows with(Rows rows, const Rows& more) {
  rows.insert(more.begin(), more.end());
  return rows;
}

class Models : public ::testing::TestWithParam<Case> {};

TEST_P(Models, Allow) {
  const Case& one = GetParam();
  EXPECT_EQ(rowsOf(one.program, "sc"), one.sc);
  EXPECT_EQ(rowsOf(one.program, "tso"), with(one.sc, one.tso));
  EXPECT_EQ(rowsOf(one.program, "arm"), with(one.sc, one.arm));
  EXPECT_EQ(rowsOf(one.program, "jmm"), with(one.sc, one.jmm));
}

[[maybe_unused]] void PrintTo(const Case& one, std::ostream* out) { *out << one.name; }

INSTANTIATE_TEST_SUITE_P(Rules, Models, ::testing::ValuesIn(kCases),
                         [](const auto& test) { return test.param.name; });

TEST(Causality, SeesABoundThatOnlyALaterWriteLeadsTo) {
  // The loop runs only if its own thread's later write comes back to it.
  const char* program =
      "int x, y, n; thread a { int r = x; for (int i = 0; i < r; i++) n++; y = 1; } thread b { x = 3 * y; } "
      "observe r, n;";
  EXPECT_EQ(rowsOf(program, "sc"), (Rows{"0 0"}));
  EXPECT_EQ(rowsOf(program, "jmm"), (Rows{"0 0", "3 3"}));
  CheckOptions shallow;
  shallow.bounds.unroll = 1;
  EXPECT_EQ(rowsOf(resultOf(program, loadModel("jmm"), shallow)), (Rows{"0 0", "incomplete"}));
}

std::set<std::string> racesIn(const std::string& program) {
  const TestResult result = checkText(program, {loadModel("jmm")});
  std::set<std::string> races;
  for (const Race& race : result.races.value()) {
    races.insert(race.variable + " " + std::to_string(race.first.line) + " " +
                 std::to_string(race.second.line));
  }
  return races;
}

TEST(Races, AreFoundInSequentiallyConsistentExecutionsOnly) {
  EXPECT_EQ(racesIn("int x, y;\nthread a { if (x == 1) y = 1; }\nthread b { if (y == 1) x = 1; }"), Rows{});
  EXPECT_EQ(
      racesIn(
          "int x; volatile int v;\nthread a { x = 1; v = 1; }\nthread b { if (v == 1) x = 2;\nint r = x; }"),
      Rows{"x 2 4"});
}

TEST(Races, IncludeIdleRounds) {
  EXPECT_EQ(racesIn("int x; volatile boolean go;\nthread a { while (!go) { int t = x; } }\nthread b { x = 1; "
                    "go = true; }"),
            Rows{"x 2 3"});
  // The write comes only once the spinner has moved on.
  EXPECT_EQ(racesIn("int x; final AtomicInteger go = new AtomicInteger(), done = new AtomicInteger();\n"
                    "thread a { while (go.getOpaque() == 0) { int t = x; } done.setOpaque(1); }\n"
                    "thread b { go.setOpaque(1); if (done.getOpaque() == 1) x = 1; }"),
            Rows{"x 2 3"});
}

TEST(Search, ReplayedValuesEqualEncodedOnes) {
  const char* program =
      "int x = 1, y = 1; thread a { for (int i = 0; i < 3; i++) x = x * 7 + y; }"
      "thread b { for (int i = 0; i < 2; i++) y = x > 20 ? y * 3 + x : y - x; } observe x, y; assert x != 0;";
  CheckOptions encoded;
  encoded.optimisations.replayValues = false;
  const Rows rows = rowsOf(program, "tso");
  EXPECT_GT(rows.size(), 20U);
  EXPECT_EQ(rows, rowsOf(resultOf(program, loadModel("tso"), encoded)));
}

TEST(Search, CountersAreSummedOnlyIfNoUpdateIsLost) {
  const std::string threads =
      "thread a { add(1); add(2); add(4); } thread b { add(8); add(16); add(-32); } observe n;";
  const std::string locked =
      "int n; final Object m = new Object(); void add(int k) { synchronized (m) { n += k; } }";
  const std::string leaky = locked + "thread c { n += 64; }";
  const std::string conditional = locked + "thread c { if (n == 1) add(64); }" + threads;
  CheckOptions unsummed;
  unsummed.optimisations.sumCounters = false;
  const CheckOptions summed{.optimisations = {.exploreStates = false, .raceFreeIsSc = false}};
  for (const char* model : {"sc", "tso", "arm", "jmm"}) {
    EXPECT_EQ(rowsOf(resultOf(locked + threads, loadModel(model), summed)), Rows{"-1"});
    EXPECT_EQ(rowsOf(resultOf(conditional, loadModel(model), summed)), (Rows{"-1", "63"}));
  }
  const std::string watched = locked + "thread c { int r; synchronized (m) { r = n; } } observe r;" +
                              threads.substr(0, threads.find("observe"));
  EXPECT_EQ(rowsOf(resultOf(watched, loadModel("arm"), summed)),
            (Rows{"0", "1", "3", "7", "8", "9", "11", "15", "24", "25", "27", "31", "-8", "-7", "-5", "-1"}));
  EXPECT_GT(rowsOf(leaky + threads, "tso").size(), 2U);
  EXPECT_EQ(rowsOf(leaky + threads, "tso"), rowsOf(resultOf(leaky + threads, loadModel("tso"), unsummed)));
}

// Committing down's 3, up's 2, down's 5 and up's 4 gives 6. Up has no read left to take that further.
TEST(Search, CommitmentsTakeAValueOnlySoFar) {
  EXPECT_EQ(rowsOf("int x; thread up { x++; x++; x++; } thread down { x--; x--; x--; } observe x;", "jmm"),
            (Rows{"-6", "-5", "-4", "-3", "-2", "-1", "0", "1", "2", "3", "4", "5", "6"}));
}

TEST(Search, RaceFreeWaitingIsSequential) {
  const char* program =
      "final Object m = new Object(); int n; thread a { synchronized (m) { if (n == 0) m.wait(); n += 2; } }"
      "thread b { synchronized (m) { n++; m.notify(); } } thread c { synchronized (m) { m.wait(); n *= 5; } "
      "} observe n;";
  CheckOptions inFull;
  inFull.optimisations.raceFreeIsSc = false;
  EXPECT_EQ(rowsOf(program, "jmm"), (Rows{"3", "7", "11", "15", "deadlock"}));
  EXPECT_EQ(rowsOf(program, "jmm"), rowsOf(resultOf(program, loadModel("jmm"), inFull)));
}

TEST(Search, WaitingIsIdleAlsoInALoopThatWorks) {
  const char* program = R"(final Object m = new Object(); int n, order;
      void play(int turn) {
        synchronized (m) { while (n < 6) if (n % 2 == turn) { n++; order = 2 * order + turn; m.notifyAll(); } else m.wait(); }
      }
      thread a { play(0); } thread b { play(1); } observe order;)";
  const CheckOptions threeRounds{.bounds = {.unroll = 3}};
  EXPECT_EQ(rowsOf(resultOf(program, loadModel("jmm"), threeRounds)), Rows{"21"});
  std::string single = program;
  single.erase(single.find("All"), 3);
  EXPECT_EQ(rowsOf(resultOf(single, loadModel("jmm"), threeRounds)), Rows{"21"});
}

TEST(Search, StatesAreExploredOnlyUnderAModelThatInterleavesAtomicInstructions) {
  const char* program = R"(final AtomicInteger n = new AtomicInteger();
      thread a { n.getAndAdd(1); } thread b { n.getAndAdd(2); } observe n;)";
  const std::string order = "acyclic po | rf | co | fr\n";
  EXPECT_EQ(rowsOf(resultOf(program, modelOf(order + "empty rmw & (fre; coe)"))), Rows{"3"});
  EXPECT_EQ(rowsOf(resultOf(program, modelOf(order))), (Rows{"1", "2", "3"}));
  EXPECT_EQ(rowsOf(resultOf(program, modelOf(order + "empty rmw & (fri; coe)"))), (Rows{"1", "2", "3"}));
}

TEST(Search, AStoppedSearchKeepsWhatAStrongerModelAllows) {
  const char* program = R"(int x; thread w { x = 1; }
      thread r { int a = x, b = x, c = x, d = x, e = x;
                 { String s = "..."; for (int i = 0; i < 20; i++) s += s; System.out.print(s); } })";
  const auto results = checkText(program, {loadModel("sc"), loadModel("jmm")}).models;
  EXPECT_EQ(results[0].outcomes.size(), 6U);
  EXPECT_EQ(results[1].gaps,
            std::vector<std::string>{"what the outcomes print passes the limit of 64 MiB; print less"});
  EXPECT_TRUE(std::ranges::includes(rowsOf(results[1]), rowsOf(results[0])));
}

TEST(Search, ATextThatDoublesIsNotSpelledOut) {
  const char* program = R"(int x; thread w { x = 1; }
      thread r { String s = "v" + x; for (int i = 0; i < 40; i++) s += s; System.out.print(s); })";
  EXPECT_EQ(resultOf(program, loadModel("sc")).gaps,
            std::vector<std::string>{"a text is longer than the limit of 4 MiB"});
}

TEST(Search, AModelWithoutExecutionsProvesNothing) {
  EXPECT_EQ(rowsOf(resultOf("int x; thread a { x = 1; } assert x == 2;", modelOf("empty W"))),
            Rows{"incomplete"});
}

TEST(Search, ATimeOutKeepsWhatWasFoundAndProvesNothing) {
  CheckOptions options;
  options.bounds.deadline = Deadline(0);
  const ModelResult result = resultOf("int x; thread a { x++; } thread b { x++; }", loadModel("sc"), options);
  EXPECT_EQ(result.verdict, Verdict::Incomplete);
  EXPECT_EQ(result.exists(), std::nullopt);
}

}  // namespace
}  // namespace jmm::checker::testing
