#pragma once

// Where the answers of a batch go: to the console as they come, and into what closes the batch.

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/inputs.hpp"
#include "cli/summary.hpp"
#include "runner/log.hpp"
#include "runner/native/campaign.hpp"

namespace jmm::cli {

class Output {
 public:
  /// `log` is that of --compare, or null.
  Output(const Options& options, Console& console, const Inputs& inputs, const runner::Log* log);

  /// In the order of the tests. Throws InputError if the output cannot be written or cannot hold it.
  void add(const Answer& answer);
  /// Throws the InputError that says why no test was checked.
  [[noreturn]] void refuseEmptyBatch() const;
  /// Prints the document and the summary, as far as they apply, and gives the status of the whole.
  Status finish();

  [[nodiscard]] bool hasTests() const { return summary_.size() > 0; }

 private:
  void print(const std::string& text);
  /// Beside a text report, or else on standard error.
  void tell(const std::string& text);
  Status finishComparison();
  void finishCampaign(runner::Campaign& campaign);

  const Options& options_;
  Console& console_;
  bool isBatch_;
  const runner::Log* log_;
  Summary summary_;
  bool printed_ = false;
  std::optional<std::string> program_;  ///< What --emit gave, if a second one could not follow it.
  std::optional<runner::Campaign> campaign_;
  std::vector<report::Digest> digests_;
  std::vector<report::ComparedTest> compared_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace jmm::cli
