#include "cli/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/layout.hpp"

namespace jmm::cli {

void Summary::add(const Answer& answer) {
  ++size_;
  ++counts_.at(index(answer.status));
  worst_ = std::max(worst_, answer.status);
  if (!answer.difference.empty()) differences_.push_back(answer.difference);
}

std::string Summary::text(double seconds) const {
  std::string text;
  if (!differences_.empty()) {
    text = fmt::format(
        "The models differ on {} (outcomes under each; * if the condition can happen, ! if violated):\n{}",
        report::counted(differences_.size(), "test"), report::alignColumns(differences_, "  "));
  }
  std::vector<std::string> parts;
  const auto mention = [&](Status status, std::string_view words) {
    const std::size_t count = counts_.at(index(status));
    if (count > 0) parts.push_back(fmt::format("{} {}", report::grouped(count), words));
  };
  mention(Status::Holds, counts_[index(Status::Holds)] == 1 ? "holds" : "hold");
  mention(Status::Violated, "violated");
  mention(Status::Incomplete, "incomplete");
  mention(Status::Refuted, "with a run that the model forbids");
  mention(Status::BadInput, "with bad input");
  mention(Status::Fault, "with a fault in jmmcheck");
  return text + fmt::format("{} in {:.2f} s{}{}.\n", report::counted(size_, "test"), seconds,
                            parts.empty() ? "" : ": ", fmt::join(parts, ", "));
}

}  // namespace jmm::cli
