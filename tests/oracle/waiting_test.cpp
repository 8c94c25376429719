// Random programs that wait and notify, against an interpreter of JLS 17.2 that tries every interleaving.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <random>
#include <set>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"
#include "settings.hpp"

namespace oracle {
namespace {

/// Monitor i guards variable i.
constexpr int kMonitors = 2;

using Variables = std::array<int, kMonitors>;

struct Instruction {
  enum class Kind : std::uint8_t { Lock, Unlock, Wait, Notify, NotifyAll, Assign, Record, JumpIf };

  Kind kind;
  int monitor = 0;
  std::function<int(int)> of;  ///< Of the monitor's variable: the value to assign, or whether to jump.
  std::size_t target = 0;
};

using Kind = Instruction::Kind;
using Code = std::vector<Instruction>;

/// Writes each program twice: as Java, and as instructions.
class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed), threads_(2 + below(2)) {
    const int monitors = below(3) == 0 ? 2 : 1;
    text_ = "final Object m0 = new Object(), m1 = new Object(); int x0, x1;\n";
    for (std::size_t i = 0; i < threads_.size(); ++i) {
      code_ = &threads_[i];
      text_ += fmt::format("thread t{} {{ int seen = 0;\n", i);
      for (int sections = 1 + below(threads_.size() == 2 ? 3 : 2); sections > 0; --sections)
        section(below(monitors), monitors > 1);
      text_ += "}\n";
    }
    text_ += "observe x0, x1";
    for (std::size_t i = 0; i < threads_.size(); ++i) text_ += fmt::format(", t{}.seen", i);
    text_ += ";\n";
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Code>& threads() const { return threads_; }

 private:
  int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }

  void add(Kind kind, int monitor, const std::string& java, std::function<int(int)> of = {}) {
    code_->push_back({kind, monitor, std::move(of)});
    text_ += fmt::format(fmt::runtime(java), monitor) + "\n";
  }

  /// Skips `body` if `skips` holds. A loop then goes back to the test.
  void block(int monitor, const std::string& java, std::function<int(int)> skips,
             const std::function<void()>& body) {
    const std::size_t test = code_->size();
    add(Kind::JumpIf, monitor, java + " {{", std::move(skips));
    body();
    if (java.starts_with("while")) code_->push_back({Kind::JumpIf, monitor, [](int) { return 1; }, test});
    (*code_)[test].target = code_->size();
    text_ += "}\n";
  }

  void wait(int monitor) { add(Kind::Wait, monitor, "m{0}.wait();"); }

  void wake(int monitor) {
    if (below(3) == 0) return add(Kind::Notify, monitor, "m{0}.notify();");
    add(Kind::NotifyAll, monitor, "m{0}.notifyAll();");
  }

  void step(int monitor) {
    add(Kind::Assign, monitor, "x{0} = (x{0} + 1) % 4;", [](int x) { return (x + 1) % 4; });
    if (below(5) != 0) wake(monitor);
  }

  /// One loop in which some rounds work and others wait.
  void takeTurns(int monitor, int parity) {
    const auto done = [](int x) { return x >= 3; };
    block(monitor, "while (x{0} < 3)", done, [&] {
      const std::size_t test = code_->size();
      add(Kind::JumpIf, monitor, fmt::format("if (x{{0}} % 2 == {}) {{{{", parity),
          [parity](int x) { return x % 2 != parity; });
      step(monitor);
      const std::size_t leave = code_->size();
      add(Kind::JumpIf, monitor, "}} else", [](int) { return 1; });
      (*code_)[test].target = code_->size();
      wait(monitor);
      (*code_)[leave].target = code_->size();
    });
  }

  void section(int monitor, bool mayNest) {
    add(Kind::Lock, monitor, "synchronized (m{0}) {{");
    for (int statements = 1 + below(3); statements > 0; --statements) {
      const int value = below(3);
      const auto reached = [value](int x) { return x >= value; };
      const auto differs = [value](int x) { return x != value; };
      const auto waits = [&] { wait(monitor); };
      switch (below(10)) {
        case 0:
        case 1: block(monitor, fmt::format("while (x{{0}} < {})", value), reached, waits); break;
        case 2: block(monitor, fmt::format("while (x{{0}} == {})", value), differs, waits); break;
        case 3: block(monitor, fmt::format("if (x{{0}} == {})", value), differs, waits); break;
        case 4: add(Kind::Record, monitor, "seen = 4 * seen + x{0};"); break;
        case 5: takeTurns(monitor, value % 2); break;
        case 6: mayNest ? section(1 - monitor, false) : wake(monitor); break;
        default: step(monitor);
      }
    }
    add(Kind::Unlock, monitor, "}}");
  }

  std::mt19937 random_;
  std::vector<Code> threads_;
  Code* code_ = nullptr;
  std::string text_;
};

struct State {
  enum class Phase : std::uint8_t { Running, Waiting, Woken };

  struct Thread {
    std::size_t at = 0;
    Phase phase = Phase::Running;
    int seen = 0;

    auto operator<=>(const Thread&) const = default;
  };

  std::vector<Thread> threads;
  Variables variables{};
  std::array<bool, kMonitors> held{};

  auto operator<=>(const State&) const = default;
};

using Phase = State::Phase;

/// What a thread that is not waiting can do next.
std::vector<State> successors(const std::vector<Code>& threads, State state, std::size_t id) {
  State::Thread& thread = state.threads[id];
  const Instruction& instruction = threads[id][thread.at++];
  bool& held = state.held[instruction.monitor];
  int& variable = state.variables[instruction.monitor];
  if (instruction.kind == Kind::Lock || thread.phase == Phase::Woken) {
    thread.phase = Phase::Running;
    return std::exchange(held, true) ? std::vector<State>() : std::vector{state};
  }
  if (instruction.kind == Kind::Wait) thread = {thread.at - 1, Phase::Waiting, thread.seen};
  if (instruction.kind == Kind::Wait || instruction.kind == Kind::Unlock) held = false;
  if (instruction.kind == Kind::Assign) variable = instruction.of(variable);
  if (instruction.kind == Kind::Record) thread.seen = 4 * thread.seen + variable;
  if (instruction.kind == Kind::JumpIf && instruction.of(variable) != 0) thread.at = instruction.target;

  std::vector<State> choices;
  for (std::size_t other = 0; other < threads.size(); ++other) {
    const State::Thread& waiter = state.threads[other];
    if (waiter.phase != Phase::Waiting || threads[other][waiter.at].monitor != instruction.monitor) continue;
    if (instruction.kind == Kind::NotifyAll) state.threads[other].phase = Phase::Woken;
    if (instruction.kind == Kind::Notify) choices.emplace_back(state).threads[other].phase = Phase::Woken;
  }
  return choices.empty() ? std::vector{state} : choices;
}

std::set<std::string> interpret(const std::vector<Code>& threads) {
  std::set<std::string> outcomes;
  std::set<State> visited;
  for (std::vector<State> pending{{std::vector<State::Thread>(threads.size())}}; !pending.empty();) {
    const State state = std::move(pending.back());
    pending.pop_back();
    if (!visited.insert(state).second) continue;
    bool ended = true;
    bool moves = false;
    std::vector<int> values(state.variables.begin(), state.variables.end());
    for (std::size_t id = 0; id < threads.size(); ++id) {
      values.push_back(state.threads[id].seen);
      if (state.threads[id].at == threads[id].size()) continue;
      ended = false;
      if (state.threads[id].phase == Phase::Waiting) {
        // A spurious wake-up may happen, but is no way out of a deadlock.
        pending.emplace_back(state).threads[id].phase = Phase::Woken;
        continue;
      }
      const std::vector<State> next = successors(threads, state, id);
      moves |= !next.empty();
      pending.insert(pending.end(), next.begin(), next.end());
    }
    if (!moves) outcomes.insert(ended ? fmt::format("{}", fmt::join(values, " ")) : "deadlock");
  }
  return outcomes;
}

TEST(Random, WaitAndNotifyEqualTheInterpreter) {
  const std::uint32_t count = programCount(40);
  std::uint32_t complete = 0;
  for (std::uint32_t seed = firstSeed(); seed < firstSeed() + count; ++seed) {
    const Generator program(seed);
    SCOPED_TRACE(fmt::format("JMMCHECK_SEED={}\n{}", seed, program.text()));
    const std::set<std::string> expected = interpret(program.threads());
    const auto tests = jmm::frontend::loadJava(jmm::makeSource("random.mj", program.text()), {});
    const jmm::ModelResult result = jmm::checker::check(tests.at(0), {jmm::checker::loadModel("sc")},
                                                        {.bounds = {.deadline = jmm::Deadline(20)}})
                                        .models.at(0);
    std::set<std::string> found;
    for (const jmm::Outcome& outcome : result.outcomes) {
      found.insert(outcome.end == jmm::End::Normal ? fmt::format("{}", fmt::join(outcome.values, " "))
                                                   : std::string(jmm::nameOf(outcome.end)));
    }
    if (result.complete()) {
      ASSERT_EQ(found, expected);
      ++complete;
    } else {
      ASSERT_TRUE(std::ranges::includes(expected, found));
    }
  }
  std::printf("%u programs compared, %u only within the bound\n", complete, count - complete);
  EXPECT_GE(complete, count * 3 / 4);
}

}  // namespace
}  // namespace oracle
