#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "cli/answer.hpp"
#include "core/result/ids.hpp"

namespace jmm::cli {

/// What is left of a batch once its answers are printed.
class Summary {
 public:
  explicit Summary(Skips skipped) : skipped_(std::move(skipped)) {}

  void add(const Answer& answer);

  /// The number of tests.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Status worst() const { return worst_; }
  /// What stands out among the tests, one line of totals, and what was skipped. `everything`: no list is
  /// shortened.
  [[nodiscard]] std::string text(double seconds, bool everything) const;
  /// A line for each kind of thing that was skipped.
  [[nodiscard]] std::string describeSkips() const;

 private:
  using Observations = std::array<std::size_t, index(Observation::Undecided) + 1>;

  [[nodiscard]] std::string describeObservations() const;
  [[nodiscard]] std::string describeUnsupported(bool everything) const;
  [[nodiscard]] std::string describeTotals(double seconds) const;

  std::size_t size_ = 0;
  Status worst_ = Status::Holds;
  /// Without the litmus tests that have no other verdict than their observation, and the unsupported tests.
  std::array<std::size_t, index(Status::Fault) + 1> counts_{};
  std::size_t observed_ = 0;
  std::vector<std::vector<std::string>> differences_;
  std::vector<std::pair<std::string, Observations>> observations_;  ///< By model, in the order asked for.
  std::map<std::string, std::vector<std::string>> refuting_;        ///< The tests, by model.
  std::map<std::string, std::size_t> unsupported_;                  ///< By cause.
  Skips skipped_;
};

}  // namespace jmm::cli
