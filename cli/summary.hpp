#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/answer.hpp"
#include "core/program/instruction.hpp"

namespace jmm::cli {

/// What is left of a batch once its answers are printed.
class Summary {
 public:
  void add(const Answer& answer);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Status worst() const { return worst_; }
  /// The tests on which the models differ, if any, and one line of totals.
  [[nodiscard]] std::string text(double seconds) const;

 private:
  std::size_t size_ = 0;
  Status worst_ = Status::Holds;
  std::array<std::size_t, index(Status::Fault) + 1> counts_{};
  std::vector<std::vector<std::string>> differences_;
};

}  // namespace jmm::cli
