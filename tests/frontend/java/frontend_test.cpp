// Each case is a whole program. The checker runs it, and its whole set of outcomes is compared.

#include "frontend/java/frontend.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "checker/solver/checker.hpp"

namespace jmm {
namespace {

jmm::Test load(const std::string& text, const LoadOptions& options = {}) {
  return frontend::loadJava(makeSource("/nowhere/t.mj", text), options).at(0);
}

Program lower(const std::string& text) { return load(text).lower({}); }

/// "verdict: outcome | outcome".
std::string summary(const Test& test, const std::string& model) {
  const ModelResult result = checker::check(test, {checker::loadModel(model)}, {}).models.at(0);
  std::string text = std::string(nameOf(result.verdict)) + ":";
  const char* separator = " ";
  for (const Outcome& outcome : result.outcomes) text += std::exchange(separator, " | ") + outcome.text;
  return text;
}

std::string errorOf(const std::string& text) {
  try {
    lower(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

struct Case {
  const char* source;
  const char* expected;
  const char* model = "sc";
};

void expectAll(const std::vector<Case>& cases) {
  for (const Case& one : cases) EXPECT_EQ(summary(load(one.source), one.model), one.expected) << one.source;
}

TEST(Language, ComputesAsJavaDoes) {
  expectAll({
      {"thread t { byte b = (byte) 200; b += 100; b >>>= 1; char c = 'a'; c++; long w = 1L << 65; }",
       "holds: b=22, c=b, w=2"},
      {R"(thread t { String s = 1 + 2 + "x" + 1 + 2 + 'c' + 1.5f + null; int m = -2147483648 / -1; })",
       "holds: s=3x12c1.5null, m=-2147483648"},
      {"int f() { int i = 0; try { return i++; } finally { i = 9; } } thread t { int r = f(); }",
       "holds: r=0"},
      {R"(String o(long x) { return "long"; } String o(Object x) { return "object"; }
          String o(int... x) { return "many"; } thread t { String s = o(1) + o(1.0) + o(1, 2); })",
       "holds: s=longobjectmany"},
      {R"(enum E { A { int v() { return 7; } }, B; int v() { return ordinal(); } }
          thread t { int r = 0; for (E e : E.values()) r += switch (e) { case A -> e.v(); case B -> 10 * e.v(); }; })",
       "holds: r=17"},
      {R"(record P<A>(A a, int b) {}
          thread t { var p = new P<>("x", 2); String s = p + " " + p.a().length() + p.equals(new P<>("x", 2)); })",
       "holds: s=P[a=x, b=2] 1true"},
      {R"(class O { int k = 3; class I { int get() { return k; } } }
          thread t { int n = 4; class L { int f() { return n; } } Supplier<L> make = L::new;
                     Function<Integer, Integer> add = x -> x + make.get().f(); int r = add.apply(new O().new I().get()); }
          observe r;)",
       "holds: r=7"},
      {R"(String log = ""; class R implements AutoCloseable { public void close() { log += "c"; } }
          thread t { try (R r = new R()) { log += 1 / log.length(); } catch (ArithmeticException e) { log += e.getMessage(); } }
          observe log;)",
       "holds: log=c/ by zero"},
      {"thread t { int r = 0; a: for (int i = 0; i < 30; i++) for (;;) { r++; if (i < 20) continue a; break "
       "a; } }",
       "holds: r=21"},
      {R"(thread t { String s = String.format("%s %3d", Arrays.toString(new int[] {0, 2}), 2); })",
       "holds: s=[0, 2]   2"},
  });
}

TEST(Language, FollowsValuesThatAnExecutionDecides) {
  expectAll({
      {"volatile int n = 1; thread a { n = 3; } thread b { int r = new int[n].length; }", "holds: r=1 | r=3"},
      {"volatile int n = 2; int f(int k) { return k == 0 ? 0 : 2 + f(k - 1); } thread a { n = 3; } thread b "
       "{ int r = f(n); }",
       "holds: r=4 | r=6"},
      {"volatile int n = 5; thread a { n = 500; } thread b { int v = n; Integer x = v, y = v; boolean r = x "
       "== y; }",
       "holds: v=5, x=5, y=5, r=true | v=500, x=500, y=500, r=false"},
      {R"(volatile int n = 5; thread a { n = -40; } thread b { int r = ("n" + n).length(); })",
       "holds: r=2 | r=4"},
      {"volatile IntSupplier s = () -> 1; thread a { s = () -> 2; } thread b { int r = s.getAsInt(); }",
       "holds: r=1 | r=2"},
      {"volatile int i; int[] v = {7}; thread a { i = 1; } thread b { int r = v[i]; }",
       "violated: r=7 | ArrayIndexOutOfBoundsException in b at line 1"},
      {R"(int runs; class C { static int v = ++runs; } thread a { int p = C.v; } thread b { int q = C.v; })",
       "holds: p=1, q=1", "jmm"},
      {R"(class B { int v = 1; } B b; thread w { b = new B(); } thread r { B s = b; int v = s == null ? -1 : s.v; })",
       "holds: v=-1 | v=0 | v=1", "arm"},
      {R"(class B { final int v; B() { v = 1; } } B b; thread w { b = new B(); }
          thread r { B s = b; int v = s == null ? -1 : s.v; })",
       "holds: v=-1 | v=1", "arm"},
  });
}

TEST(Library, BlocksAndOrdersAsDocumented) {
  expectAll({
      {R"(final Object l = new Object(); boolean go; thread a { synchronized (l) { while (!go) l.wait(); } }
          thread b { synchronized (l) { go = false; l.notifyAll(); } })",
       "violated: deadlock: a waits for ever at line 1"},
      {R"(final Object m = new Object(); int x;
          thread a { int r = 0; synchronized (m) { try { while (x == 0) m.wait(); } catch (InterruptedException e) { r = 1 + x; } } }
          thread b { synchronized (m) { a.interrupt(); x = 1; m.notify(); } })",
       "holds: r=0 | r=2"},
      {"final Lock l = new ReentrantLock(); thread a { l.lock(); } thread b { l.lock(); l.unlock(); }",
       "violated: ends normally | deadlock: b waits for ever at line 1"},
      {R"(final AtomicReference<Integer> r = new AtomicReference<>(0);
          void add() { int v; do { v = r.get(); } while (!r.compareAndSet(v, v + 1)); }
          thread a { add(); } thread b { add(); } observe r;)",
       "holds: r=2"},
      {R"(thread a { boolean woken = false; try { for (;;) Thread.sleep(9); } catch (InterruptedException e) { woken = true; } }
          thread b { a.interrupt(); })",
       "holds: woken=true"},
  });
}

TEST(Library, ARaceOnAnUnsafeClassIsExactOrIncomplete) {
  expectAll({
      {"final List<Integer> l = new ArrayList<>(); thread a { l.add(1); } thread b { l.add(2); } observe "
       "l.size();",
       "violated: l.size()=1 | l.size()=2 | ArrayIndexOutOfBoundsException in a at line 1 | "
       "ArrayIndexOutOfBoundsException in b at line 1"},
      {R"(final List<Integer> l = new ArrayList<>(); thread a { l.add(1); }
          thread b { String r = "empty"; try { if (!l.isEmpty()) r = "" + l.get(0); }
                     catch (ArrayIndexOutOfBoundsException e) { r = "old array"; } })",
       "holds: r=1 | r=empty | r=null | r=old array", "arm"},
      {R"(class Own extends ArrayList<Integer> { Integer at(int i) { return 7; } } final Own l = new Own();
          thread a { l.add(1); } thread b { int r = l.isEmpty() ? 0 : l.get(0) == null ? 0 : 1; })",
       "violated: r=0 | r=1 | ArrayIndexOutOfBoundsException in b at line 2", "arm"},
      {R"(final StringBuilder s = new StringBuilder(); thread a { s.append("a"); } thread b { s.append("b"); } observe s;)",
       "incomplete: s=a | s=ab | s=b | s=ba"},
      {"final BitSet s = new BitSet(128); thread a { s.set(0); } thread b { s.set(64); } observe s.get(0), "
       "s.get(64);",
       "holds: s.get(0)=true, s.get(64)=false | s.get(0)=true, s.get(64)=true"},
  });
}

TEST(Language, NoStringIsMadeFromItself) {
  expectAll({{R"(String s = ""; thread a { s += "a"; } thread b { s += "b"; } observe s;)",
              "holds: s=a | s=ab | s=b | s=ba", "jmm"}});
}

TEST(Kinds, ASignalMayTakeTheActorsThread) {
  expectAll({{R"(@JCStressTest(Mode.Termination) @Outcome(id = "TERMINATED", expect = ACCEPTABLE) class T {
                   @Actor void a() { while (!Thread.interrupted()) {} } @Signal void s(Thread a) { a.interrupt(); } })",
              "holds: TERMINATED", "jmm"}});
}

TEST(Kinds, MainProgramsShowTheirOutputAndStatics) {
  expectAll({{R"(class M { static int n; public static void main(String[] a) throws Exception {
                   Thread worker = new Thread(() -> System.out.println(Thread.currentThread().getName() + ++n));
                   worker.start(); } })",
              R"(holds: n=1; Thread-0 prints "Thread-01")", "jmm"}});
}

TEST(Kinds, JcstressResultsAreGraded) {
  const char* source = R"(import org.openjdk.jcstress.infra.results.*;
      @JCStressTest @State @Outcome(id = {"0, 1", "1, .*"}, expect = ACCEPTABLE) class T { int x, y;
        @Actor void a(II_Result r) { x = 1; r.r1 = y; } @Actor void b(II_Result r) { y = 1; r.r2 = x; } })";
  expectAll({{source, "holds: 0, 1 | 1, 0 | 1, 1"}, {source, "violated: 0, 0 | 0, 1 | 1, 0 | 1, 1", "tso"}});
}

TEST(Lowering, LeavesOnlyTheSharedAccesses) {
  const Program program = lower("int x, y; thread a { x = 1; int p = y; } thread b { y = 1; int q = x; }");
  ASSERT_EQ(program.threads.size(), 2U);
  EXPECT_EQ(program.cells.size(), 3U);
  for (const Thread& thread : program.threads) {
    EXPECT_TRUE(thread.runsFromStart);
    EXPECT_EQ(thread.code.size(), 2U);
  }
}

TEST(Lowering, ShrinksOnlyLongLoopsOverSharedMemory) {
  const auto shrunk = [](const std::string& rounds, const std::string& body) {
    return lower("int n; thread a { int own = 0; for (int i = 0; i < " + rounds + "; i++) " + body +
                 " } thread b { n++; }")
        .shrunk;
  };
  EXPECT_EQ(shrunk("17", "n++;"), std::vector<std::string>{"the loop at line 1 was cut to 2 rounds"});
  EXPECT_TRUE(shrunk("16", "n++;").empty());
  EXPECT_TRUE(shrunk("1000", "own++;").empty());
  EXPECT_TRUE(shrunk("2000000000", ";").empty());
}

TEST(Lowering, NotesASleepThatStandsInForAJoin) {
  const std::string start =
      "int n; void main() { Thread t = new Thread(() -> n++); t.start(); Thread.sleep(9); ";
  EXPECT_EQ(lower(start + "System.out.println(n); }").notes.size(), 1U);
  EXPECT_TRUE(lower(start + "t.join(); System.out.println(n); }").notes.empty());
}

TEST(Loading, FindsClassesUnderTheRootThatThePackageImplies) {
  const std::filesystem::path root = std::filesystem::path(testing::TempDir()) / "jmmcheck-packages";
  std::filesystem::create_directories(root / "lib");
  std::filesystem::create_directories(root / "app");
  std::ofstream(root / "lib/Box.java") << "package lib; public class Box { public static int v = 4; }";
  const SourcePtr source =
      makeSource((root / "app/t.mj").string(), "package app; import lib.*; thread t { int r = Box.v; }");
  EXPECT_EQ(summary(frontend::loadJava(source, {}).at(0), "sc"), "holds: r=4");
  std::filesystem::remove_all(root);
}

TEST(Errors, AreLocatedAndNameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"int count; thread t { cuont = 1; }", "1:23: error: cannot find variable 'cuont'"},
      {"thread t { if (false) { int i = true; } }",
       "1:33: error: incompatible types: boolean cannot be converted to int"},
      {"final int k = 1; thread t { k = 2; }", "1:29: error: the final field 'k' cannot be assigned here"},
      {"thread t { int i = 0; i++; Runnable r = () -> System.out.println(i); }", "'i' is used by a lambda"},
      {"thread t { new Phaser(); }", "1:16: error: java.util.concurrent.Phaser is not supported"},
      {"thread t { Thread.dumpStack(); }", "1:19: error: Thread.dumpStack is not supported"},
      {"thread t { Thread.State[] s; s[0] = null; }", "1:12: error: Thread.State is not supported"},
      {"thread t { var n = Thread.getAllStackTraces().size(); int m = n + 1; }",
       "getAllStackTraces is not supported"},
      {"public class C { public void f() {} }", "1:14: error: a class with no test in it is not supported"},
      {"thread t { new Fazer(); }", "1:16: error: cannot find class 'Fazer'"},
      {"thread t { if (Math.random() < 0.5) {} }", "is not supported"},
      {"class A extends B {} class B extends A {} thread t { new A(); }", "inherits from itself"},
      {"thread t { int i = 2147483648; }", "too large for an int"},
      {"thread t {} /* open", "1:13: error: this comment is not closed"},
      {"int x\uFF1B", "is not the ASCII ';'"},
      {"thread t { int r = " + repeated("(", 2000) + "1" + repeated(")", 2000) + "; }", "limit of 200"},
      {"thread t { int r = " + repeated("- ", 5000) + "1; }", "limit of 200"},
      {"void unused() { new Phaser(); } thread t { if (false) new Phaser(); }", "no error"},
      {"int x = 1; thread t { int r = x" + repeated(" + x", 3000) + "; }", "no error"},
  };
  for (const auto& [source, expected] : cases) {
    const std::string message = errorOf(source);
    EXPECT_NE(message.find(expected), std::string::npos) << source.substr(0, 100) << "\n" << message;
  }
}

TEST(Text, PastedSpacesAndForeignCommentsChangeNothing) {
  EXPECT_EQ(summary(load("\uFEFFthread\u00A0t {\r\n\u3000int r = 1; // \xD6\xD0\r\n}"), "sc"), "holds: r=1");
}

}  // namespace
}  // namespace jmm
