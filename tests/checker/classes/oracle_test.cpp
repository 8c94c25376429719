// Random classes over two volatile ints, against a search that shares nothing: every scenario, every
// interleaving of beginnings, accesses and ends, and every order of the calls.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>

#include "tests/checker/explorer/support/support.hpp"
#include "tests/oracle/settings.hpp"

namespace jmm::explorer::testing {
namespace {

/// `r = (2 * r + field) % 5`, or `field = (r + constant) % 3`.
struct Access {
  bool writes;
  std::size_t field;
  int constant;
};

using Method = std::vector<Access>;
using Fields = std::array<int, 2>;

struct Call {
  const Method* method;
  std::size_t thread;
  std::size_t steps = 0;  ///< Its beginning, its accesses and its end.
  int result = 0;
  unsigned follows = 0;  ///< A bit for each call that ended before it began.

  [[nodiscard]] bool hasEnded() const { return steps == method->size() + 2; }
};

void apply(const Access& access, Fields& fields, int& result) {
  if (access.writes) {
    fields.at(access.field) = (result + access.constant) % 3;
  } else {
    result = (2 * result + fields.at(access.field)) % 5;
  }
}

int runAlone(const Method& method, Fields& fields) {
  int result = 0;
  for (const Access& access : method) apply(access, fields, result);
  return result;
}

class Oracle {
 public:
  explicit Oracle(const std::vector<Method>& methods) : methods_(methods) {}

  /// The calls in the smallest scenario that fails, or 0.
  std::size_t smallest() {
    setUp({}, 0);
    return smallest_ == kNone ? 0 : smallest_;
  }

 private:
  static constexpr std::size_t kNone = 99;

  void setUp(Fields fields, std::size_t before) {
    for (const std::vector<std::size_t>& threads : {std::vector<std::size_t>{0, 1}, {0, 1, 1}, {0, 1, 2}}) {
      start_ = fields;
      choose({}, threads, before);
    }
    for (std::size_t i = 0; before < 2 && i < methods_.size(); ++i) {
      Fields next = fields;
      runAlone(methods_[i], next);
      setUp(next, before + 1);
    }
  }

  void choose(std::vector<Call> calls, const std::vector<std::size_t>& threads, std::size_t before) {
    if (before + threads.size() >= smallest_) return;
    if (calls.size() == threads.size()) {
      seen_.clear();
      return interleave(calls, start_, before + calls.size());
    }
    calls.push_back({nullptr, threads[calls.size()]});
    for (const Method& method : methods_) {
      calls.back().method = &method;
      choose(calls, threads, before);
    }
  }

  void interleave(const std::vector<Call>& calls, Fields fields, std::size_t size) {
    std::uint64_t state = fields[0] * 3 + fields[1];
    unsigned ended = 0;
    for (std::size_t i = 0; i < calls.size(); ++i) {
      state =
          state << 12 | calls[i].steps << 8 | calls[i].follows << 4 | static_cast<unsigned>(calls[i].result);
      ended |= calls[i].hasEnded() ? 1U << i : 0;
    }
    if (!seen_.insert(state).second) return;
    if (ended + 1 == 1U << calls.size()) {
      std::vector<Fields> ends;
      order(calls, 0, start_, ends);
      return goOn(fields, ends, size, 2);
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
      if (calls[i].hasEnded() ||
          (i > 0 && calls[i - 1].thread == calls[i].thread && !calls[i - 1].hasEnded()))
        continue;
      std::vector<Call> next = calls;
      Fields changed = fields;
      const std::size_t step = next[i].steps++;
      if (step == 0) next[i].follows = ended;
      if (step > 0 && !next[i].hasEnded()) apply((*next[i].method)[step - 1], changed, next[i].result);
      interleave(next, changed, size);
    }
  }

  static void order(const std::vector<Call>& calls, unsigned done, Fields fields, std::vector<Fields>& ends) {
    if (done + 1 == 1U << calls.size()) ends.push_back(fields);
    for (std::size_t i = 0; i < calls.size(); ++i) {
      Fields next = fields;
      if ((done >> i & 1) == 0 && (calls[i].follows & ~done) == 0 &&
          runAlone(*calls[i].method, next) == calls[i].result)
        order(calls, done | 1U << i, next, ends);
    }
  }

  void goOn(Fields real, const std::vector<Fields>& ends, std::size_t size, int left) {
    if (ends.empty()) smallest_ = std::min(smallest_, size);
    for (std::size_t i = 0; left > 0 && i < methods_.size(); ++i) {
      Fields next = real;
      const int result = runAlone(methods_[i], next);
      std::vector<Fields> fitting;
      for (Fields end : ends) {
        if (runAlone(methods_[i], end) == result) fitting.push_back(end);
      }
      goOn(next, fitting, size + 1, left - 1);
    }
  }

  const std::vector<Method>& methods_;
  Fields start_{};
  std::set<std::uint64_t> seen_;
  std::size_t smallest_ = kNone;
};

std::vector<Method> generate(std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<Method> methods(2 + random() % 2);
  for (Method& method : methods) {
    method.resize(1 + random() % 2);
    for (Access& access : method)
      access = {random() % 2 == 0, random() % 2, static_cast<int>(1 + random() % 2)};
  }
  return methods;
}

SourcePtr print(const std::vector<Method>& methods, std::uint32_t seed) {
  std::string text = fmt::format("public class Seed{} {{\n  volatile int f0, f1;\n", seed);
  for (std::size_t i = 0; i < methods.size(); ++i) {
    text += fmt::format("  public int m{}() {{ int r = 0; ", i);
    for (const Access& access : methods[i]) {
      text += access.writes ? fmt::format("f{} = (r + {}) % 3; ", access.field, access.constant)
                            : fmt::format("r = (2 * r + f{}) % 5; ", access.field);
    }
    text += "return r; }\n";
  }
  return makeSource(fmt::format("Seed{}.java", seed), text + "}\n");
}

TEST(Oracle, AgreesOnTheSmallestViolation) {
  std::vector<SourcePtr> sources;
  std::vector<std::size_t> expected;
  for (std::uint32_t i = 0; i < oracle::programCount(40); ++i) {
    const std::vector<Method> methods = generate(oracle::firstSeed() + i);
    sources.push_back(print(methods, oracle::firstSeed() + i));
    expected.push_back(Oracle(methods).smallest());
  }
  const auto tests = compileEach(sources, compileOptions());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Outcome outcome =
        std::ranges::max(explore(tests[i].at(0), {}).test.models.at(0).outcomes, {}, &Outcome::violates);
    EXPECT_EQ(outcome.violates ? std::ranges::count(outcome.text, '(') : 0, expected[i])
        << sources[i]->text << outcome.text;
  }
  EXPECT_THAT(expected, ::testing::IsSupersetOf({0U, 3U}));
}

}  // namespace
}  // namespace jmm::explorer::testing
