#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "report/comparison.hpp"
#include "report/digest.hpp"
#include "runner/native/harness.hpp"

namespace jmm::cli {

/// From best to worst. The worst of all tests and models gives the exit code.
enum class Status : std::uint8_t { Holds, Incomplete, Violated, BadInput, Refuted, Fault };

constexpr int exitCodeOf(Status status) {
  switch (status) {
    case Status::Holds: return 0;
    case Status::Violated: return 1;
    case Status::BadInput: return 2;
    case Status::Incomplete: return 3;
    case Status::Refuted: return 4;
    case Status::Fault: break;
  }
  return 70;
}

/// Why something was not checked. The summary reads "Skipped 3 files: 1 hidden; 2 with no test."
struct Skip {
  std::string noun;
  std::string reason;  ///< It follows a number, so it has no verb.

  auto operator<=>(const Skip&) const = default;
};

using Skips = std::map<Skip, std::size_t>;

/// In how many of a litmus test's final states its condition is true.
enum class Observation : std::uint8_t { Never, Sometimes, Always, Undecided };

/// All that is kept of one test, or of a file that gave none, until it is its turn to be printed.
struct Answer {
  Status status = Status::Holds;
  std::string output;
  std::string errors;

  // For the summary of a batch.
  std::string test;
  std::string file;
  std::optional<Skip> skipped;          ///< If set, it does not count as a test.
  std::vector<std::string> difference;  ///< If the models differ on the test, the cells of its line.
  std::vector<std::pair<std::string, Observation>> observations;  ///< Of a litmus test, by model.
  std::vector<std::string> refutes;                               ///< The models that a run refutes.
  std::string unsupported;                                        ///< Why the test was refused, if it was.

  std::optional<report::Digest> digest;                  ///< For --format junit and sarif.
  std::optional<report::ComparedTest> compared;          ///< For --compare with a log.
  std::shared_ptr<const runner::NativeHarness> harness;  ///< For --campaign.

  /// If set, this is no answer yet. The rest of the work gains from waiting for that of other tests.
  std::function<Answer()> rest;
};

inline Answer skip(std::string noun, std::string reason) {
  Answer answer;
  answer.skipped = {std::move(noun), std::move(reason)};
  return answer;
}

}  // namespace jmm::cli
