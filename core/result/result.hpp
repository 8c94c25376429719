#pragma once

// What the checker found out about a test.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/result/outcome.hpp"
#include "core/result/witness.hpp"

namespace jmm {

enum class Verdict : std::uint8_t { Holds, Violated, Incomplete };

/// "holds", "violated" or "incomplete".
std::string_view nameOf(Verdict verdict);

enum class Engine : std::uint8_t { Solver, Explorer };

/// "solver" or "explorer".
std::string_view nameOf(Engine engine);

/// herd7's name for the flag that a failed `undefined_unless` raises.
constexpr std::string_view kUndefinedFlag = "*undef*";

struct ModelResult {
  std::string model;
  Verdict verdict = Verdict::Incomplete;  ///< Set by `decide` alone.
  /// Why the search is not complete, each a sentence that says what to raise.
  std::vector<std::string> gaps;
  std::vector<Outcome> outcomes;  ///< Distinct and sorted.
  /// The model's `flag` checks that some execution raises, and kUndefinedFlag.
  std::vector<std::string> flags;
  /// Executions, as CheckOptions asks for them.
  std::vector<Witness> witnesses;
  std::optional<Refutation> refutation;
  Engine engine = Engine::Solver;
  std::optional<std::uint64_t> states;  ///< How many the explorer visited.
  bool emptyFilter = false;   ///< A complete search found no execution that passes the test's filter.
  bool seenViolated = false;  ///< A JVM that this model covers was seen to go wrong.

  [[nodiscard]] bool complete() const { return gaps.empty(); }
  /// The answer to the test's question; nothing if an incomplete search found no witness.
  [[nodiscard]] std::optional<bool> exists() const;
};

struct Race {
  std::string variable;
  Span first;  ///< The earlier line.
  Span second;
};

struct TestResult {
  std::vector<ModelResult> models;  ///< In the order asked for.
  /// Present if jmm is among the models, or `javaVerdict` is.
  std::optional<std::vector<Race>> races;
  bool racesComplete = true;  ///< If not, there may be more.
  /// Statements such as `n++` (`first`) with another thread's write (`second`) between read and write.
  std::vector<Race> lostUpdates;
  std::vector<Span> unreachedAssertions;  ///< The user's, as far as a complete search shows.
  /// The verdict of a short try under jmm, if CheckOptions::addJavaVerdict applied.
  std::optional<Verdict> javaVerdict;

  std::vector<SourcePtr> sources;
  std::optional<std::string> question;  ///< As written, if the test asks one.
  std::vector<GradeRule> grades;
  std::vector<std::string> shrunk;
  std::vector<std::string> notes;
  std::vector<std::string> assumptions;  ///< Sentences: what else the verdicts rest on.
  /// How far a test of a class went, for each verdict's line: "1,204 scenarios of up to 3 calls".
  std::string scope;
  int unroll = 1;  ///< The deepest bound that any model needed.
};

}  // namespace jmm
