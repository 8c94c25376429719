#pragma once

// A scenario, and what its calls did in one execution.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jmm::explorer::classes {

/// A place in ClassPlan::calls.
using CallId = std::size_t;
using Calls = std::vector<CallId>;

/// The thread that makes the calls before and after is actor 0.
constexpr std::array<std::string_view, 4> kActorNames{"main", "A", "B", "C"};
constexpr std::size_t kActors = kActorNames.size();
constexpr std::size_t kMostBefore = 2;
constexpr std::size_t kMostAfter = 2;

/// The calls after are chosen as it runs.
struct Scenario {
  Calls before;
  std::vector<Calls> threads;

  [[nodiscard]] std::size_t size() const {
    std::size_t calls = before.size();
    for (const Calls& thread : threads) calls += thread.size();
    return calls;
  }
};

/// The text of a result that is not compared; see chance.hpp.
constexpr std::string_view kAnyValue = "any value";

struct Answer {
  enum class Kind : std::uint8_t { Nothing, Value, Object, Thrown };

  Kind kind = Kind::Nothing;
  std::string text;  ///< The value, the object's contents, or the exception's class.

  bool operator==(const Answer&) const = default;
};

/// A call that has begun.
struct Made {
  std::size_t actor = 0;
  CallId call = 0;
  /// The same in every execution of its scenario, and rising from the calls before to those after.
  std::size_t slot = 0;
  /// How many calls of each concurrent thread had ended when it began, as far as that counts.
  std::array<std::uint8_t, kActors> ended{};
  std::optional<Answer> answer;
  std::size_t sameAs = 0;  ///< If it got an object: the first slot that got the same one.
};

struct History {
  std::vector<Made> before;
  std::vector<Made> concurrent;  ///< By actor, each in its order.
  std::vector<Made> after;

  [[nodiscard]] std::vector<Made> all() const {
    std::vector<Made> calls = before;
    calls.insert(calls.end(), concurrent.begin(), concurrent.end());
    calls.insert(calls.end(), after.begin(), after.end());
    return calls;
  }
  /// All calls, in each order of those that have ended which keeps the threads' own. The others follow them.
  [[nodiscard]] std::vector<std::vector<Made>> sequences() const;
};

}  // namespace jmm::explorer::classes
