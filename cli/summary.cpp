#include "cli/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "report/layout.hpp"

namespace jmm::cli {
namespace {

using report::counted;
using report::grouped;

constexpr std::size_t kMostCauses = 20;

}  // namespace

void Summary::add(const Answer& answer) {
  if (answer.skipped) {
    ++skipped_[*answer.skipped];
    return;
  }
  ++size_;
  worst_ = std::max(worst_, answer.status);
  if (!answer.unsupported.empty()) {
    ++unsupported_[answer.unsupported];
  } else if (!answer.observations.empty() && answer.status == Status::Holds) {
    ++observed_;
  } else {
    ++counts_.at(index(answer.status));
  }
  if (!answer.difference.empty()) differences_.push_back(answer.difference);
  for (const std::string& model : answer.refutes) refuting_[model].push_back(answer.test);
  for (const auto& [model, observation] : answer.observations) {
    auto known = std::ranges::find(observations_, model, &std::pair<std::string, Observations>::first);
    if (known == observations_.end()) known = observations_.insert(known, {model, {}});
    ++known->second.at(index(observation));
  }
}

std::string Summary::describeObservations() const {
  std::string text;
  for (const auto& [model, counts] : observations_) {
    const std::size_t undecided = counts[index(Observation::Undecided)];
    text += fmt::format("Under {}: {} Never, {} Sometimes, {} Always{}.\n", report::printable(model),
                        grouped(counts[index(Observation::Never)]),
                        grouped(counts[index(Observation::Sometimes)]),
                        grouped(counts[index(Observation::Always)]),
                        undecided == 0 ? "" : fmt::format(", {} undecided", grouped(undecided)));
  }
  return text;
}

std::string Summary::describeUnsupported(bool everything) const {
  if (unsupported_.empty()) return "";
  std::vector<std::pair<std::string, std::size_t>> causes(unsupported_.begin(), unsupported_.end());
  std::ranges::stable_sort(causes, std::greater(), &std::pair<std::string, std::size_t>::second);
  const std::size_t shown = everything ? causes.size() : std::min(causes.size(), kMostCauses);
  std::string text = "Not supported, by cause:\n";
  for (std::size_t i = 0; i < shown; ++i) {
    const std::string count =
        fmt::format("  {:>{}}  ", grouped(causes[i].second), grouped(causes[0].second).size());
    text += report::paragraph(count, causes[i].first);
  }
  if (shown < causes.size())
    text += fmt::format("  ... and {} (--all lists them)\n", counted(causes.size() - shown, "more cause"));
  return text;
}

std::string Summary::describeTotals(double seconds) const {
  std::vector<std::string> parts;
  const auto mention = [&](std::size_t count, std::string_view words) {
    if (count > 0) parts.push_back(fmt::format("{} {}", grouped(count), words));
  };
  const auto having = [&](Status status) { return counts_.at(index(status)); };
  std::size_t unsupported = 0;
  for (const auto& [cause, count] : unsupported_) unsupported += count;
  mention(observed_, "answered");
  mention(having(Status::Holds), having(Status::Holds) == 1 ? "holds" : "hold");
  mention(having(Status::Violated), "violated");
  mention(having(Status::Incomplete), "incomplete");
  mention(having(Status::Refuted), "with a run that the model forbids");
  mention(unsupported, "not supported");
  mention(having(Status::BadInput), "with bad input");
  mention(having(Status::Fault), "with a fault in jmmcheck");
  return fmt::format("{} in {:.2f} s{}{}.\n", counted(size_, "test"), seconds, parts.empty() ? "" : ": ",
                     fmt::join(parts, ", "));
}

std::string Summary::describeSkips() const {
  std::map<std::string, std::pair<std::size_t, std::vector<std::string>>> byNoun;
  for (const auto& [kind, count] : skipped_) {
    auto& [total, reasons] = byNoun[kind.noun];
    total += count;
    reasons.push_back(fmt::format("{} {}", grouped(count), kind.reason));
  }
  std::string text;
  for (const auto& [noun, entry] : byNoun)
    text += fmt::format("Skipped {}: {}.\n", counted(entry.first, noun), fmt::join(entry.second, "; "));
  return text;
}

std::string Summary::text(double seconds, bool everything) const {
  std::string text;
  if (!differences_.empty()) {
    text = fmt::format(
        "The models differ on {} (outcomes under each; * if the condition can happen, ! if violated):\n{}",
        counted(differences_.size(), "test"), report::alignColumns(differences_, "  "));
  }
  for (const auto& [model, tests] : refuting_) {
    text += fmt::format("Runs of {} refute {}:\n{}", counted(tests.size(), "test"), report::printable(model),
                        report::paragraph("  ", fmt::to_string(fmt::join(tests, ", "))));
  }
  return text + describeUnsupported(everything) + describeObservations() + describeTotals(seconds) +
         describeSkips();
}

}  // namespace jmm::cli
