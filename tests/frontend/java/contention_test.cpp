// Each thread-safe class of the library, used correctly by threads that contend for it, must hold.

#include <gtest/gtest.h>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"

namespace jmm {
namespace {

/// Two threads run `work`, which must leave `n` at 2.
struct Use {
  const char* fields;
  const char* work;
};

constexpr const char* kLock = "final ReentrantLock l = new ReentrantLock();";

const std::vector<Use> kUses{
    {kLock, "l.lock(); n++; l.unlock();"},
    {kLock, "l.lockInterruptibly(); n++; l.unlock();"},
    {"final AtomicInteger i = new AtomicInteger();", "if (i.updateAndGet(v -> v + 1) == 2) n = 2;"},
    {"final AtomicStampedReference<String> r = new AtomicStampedReference<>(\"\", 0);",
     "int s; do { s = r.getStamp(); } while (!r.compareAndSet(\"\", \"\", s, s + 1)); if (s == 1) n = 2;"},
};

TEST(Library, CorrectUsesHoldUnderContention) {
  for (const Use& use : kUses) {
    const std::string text = std::string("int n; ") + use.fields + " void work() { " + use.work +
                             " }\nthread a { work(); }\nthread b { work(); }\nobserve n;";
    const jmm::Test test = frontend::loadJava(makeSource("use.mj", text), {}).at(0);
    const TestResult result = checker::check(test, {checker::loadModel("sc"), checker::loadModel("arm")}, {});
    for (const ModelResult& model : result.models) {
      std::vector<std::string> rows = model.gaps;
      for (const Outcome& outcome : model.outcomes) rows.push_back(outcome.text);
      EXPECT_EQ(rows, std::vector<std::string>{"n=2"}) << model.model << ": " << text;
    }
  }
}

}  // namespace
}  // namespace jmm
