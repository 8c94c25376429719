// A Java test and the litmus test written from it must agree on the machine that it was written for.

#include <gmock/gmock.h>

#include <set>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm::litmus {
namespace {

using Rows = std::set<std::multiset<std::string>>;

/// The two tests order their columns differently, and the litmus test spells booleans as numbers.
Rows rowsOf(const ModelResult& result, bool onlySatisfying) {
  Rows rows;
  for (const Outcome& outcome : result.outcomes) {
    if (outcome.end != End::Normal || (onlySatisfying && !outcome.satisfiesQuestion)) continue;
    std::multiset<std::string> row;
    for (const std::string& value : outcome.values)
      row.insert(value == "true" ? "1" : value == "false" ? "0" : value);
    rows.insert(std::move(row));
  }
  return rows;
}

std::pair<ModelResult, ModelResult> checkBoth(const std::string& java, Target target) {
  const checker::ModelPtr model = checker::loadModel(factsOf(target).model);
  const jmm::Test original = frontend::loadJava(makeSource("t.mj", java), {}).at(0);
  const TestResult before = checker::check(original, {model}, {});
  const std::string text = writeLitmus(original.lower({before.unroll}), "t", target, {});
  return {before.models[0],
          checker::check(loadLitmus(makeSource("t.litmus", text), {}), {model}, {}).models.at(0)};
}

TEST(WrittenLitmus, HasTheSameOutcomes) {
  for (const char* java : {
           "int x, y; thread a { x = 1; int r = y; } thread b { y = 2; int s = x; } exists r == 0 && s == 0;",
           "volatile int x, y; thread a { x = 1; int r = y; } thread b { y = 2; int s = x; } exists r + s < "
           "1;",
           "int x, y; thread a { int r = x; y = r == 2 ? 1 : 1; } thread b { int s = y; x = (s < 5) == true "
           "? 2 : s; } exists r == 2 || s != 0;",
           "int x, y; thread a { int r = x; y = r * 0 + 1; } thread b { int s = y; x = (s ^ s) + 2; } exists "
           "r == 2 && s == 1;",
           "int n; final Object lock = new Object(); thread a { synchronized (lock) { n++; } } thread b { "
           "synchronized (lock) { n -= 5; } } exists n != -4;",
           "final AtomicInteger n = new AtomicInteger(); thread a { int r = n.getAndAdd(70000); } thread b { "
           "boolean won = n.compareAndSet(0, -3); } exists won && r == 0;",
           "long n = 1L << 40; int k; thread a { n = n * 3; k = 7; } thread b { long r = n + k; int q = k / "
           "2; } exists q == 3 && r == 7 + (1L << 40);",
           "int data; volatile boolean ready; thread a { data = 42; ready = true; } thread b { while "
           "(!ready) {} int r = data; } exists r == 0;",
           "final AtomicInteger n = new AtomicInteger(); int next() { int v; do { v = n.get(); } while "
           "(!n.compareAndSet(v, v + 1)); return v; } thread a { int r = next(); } thread b { int s = "
           "next(); } exists r == s;",
           "int data; thread a { data = 42; } thread b { a.join(); int r = data; } exists r == 0;",
       }) {
    for (const Target target : {Target::X86, Target::Arm, Target::RiscV, Target::Power}) {
      SCOPED_TRACE(std::string(nameOf(target)) + ": " + java);
      if (target == Target::Power && std::string_view(java).starts_with("long")) {
        EXPECT_THROW(checkBoth(java, target), NotSupported);
        continue;
      }
      const auto [before, after] = checkBoth(java, target);
      EXPECT_TRUE(after.complete());
      EXPECT_EQ(after.outcomes.size(), before.outcomes.size());
      EXPECT_EQ(rowsOf(after, false), rowsOf(before, false));
      EXPECT_EQ(rowsOf(after, true), rowsOf(before, true));
    }
  }
}

TEST(WrittenLitmus, HasTheSameVerdict) {
  const std::string reader =
      "Box box; thread a { box = new Box(); } thread b { Box seen = box; int r = seen == null ? 1 : seen.x; "
      "} assert r == 1;";
  for (const auto& [java, verdict] : std::vector<std::pair<std::string, Verdict>>{
           {"class Box { int x; Box() { x = 1; } } " + reader, Verdict::Violated},
           {"class Box { final int x; Box() { x = 1; } } " + reader, Verdict::Holds},
           {"int x, y; thread a { x = 1; y = 1; } thread b { if (y == 1) assert x == 1; }",
            Verdict::Violated},
           {"final int[] t = {5, 6}; int i; thread a { t[1] = 7; VarHandle.releaseFence(); i = 1; } thread b "
            "{ int r = t[i]; } assert r != 6;",
            Verdict::Holds},
       }) {
    for (const Target target : {Target::Arm, Target::RiscV, Target::Power}) {
      const auto [before, after] = checkBoth(java, target);
      EXPECT_EQ(before.verdict, verdict) << nameOf(target) << ": " << java;
      EXPECT_EQ(after.verdict, verdict) << nameOf(target) << ": " << java;
    }
  }
}

}  // namespace
}  // namespace jmm::litmus
