#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/process/files.hpp"
#include "report/layout.hpp"

namespace jmm::cli {
namespace {

bool emitsProgram(const Options& options) {
  return options.emit == Emission::Cpp || options.emit == Emission::Java || options.emit == Emission::Litmus;
}

}  // namespace

Output::Output(const Options& options, Console& console, const Inputs& inputs, const runner::Log* log)
    : options_(options), console_(console), isBatch_(inputs.isBatch), log_(log), summary_(inputs.skipped) {
  if (options.campaign) campaign_.emplace(*options.campaign, options.seconds);
}

void Output::print(const std::string& text) {
  if (text.empty()) return;
  if (options_.format == Format::Text && printed_) console_.print("\n");
  console_.print(text);
  printed_ = true;
}

void Output::tell(const std::string& text) {
  options_.printsText() ? print(text) : console_.printError(text);
}

void Output::add(const Answer& answer) {
  // Of the thousands of tests in a log, a reader wants only those that refute a model or do not hold.
  const bool unremarkable = options_.printsText() && isBatch_ && !options_.everything && answer.compared &&
                            answer.status == Status::Holds && !report::refutesAny(*answer.compared);
  if (emitsProgram(options_) && !answer.output.empty()) {
    if (program_) {
      throw InputError(
          "jmmcheck",
          fmt::format("--emit prints one program, so it takes one test at a time{}",
                      options_.emit == Emission::Cpp ? "; --campaign DIR writes harnesses for many" : ""));
    }
    program_ = answer.output;
  } else if (!unremarkable) {
    print(answer.output);
  }
  console_.printError(answer.errors);
  summary_.add(answer);
  if (answer.harness && campaign_) campaign_->add(*answer.harness);
  if (answer.digest) digests_.push_back(*answer.digest);
  if (answer.compared) {
    compared_.push_back(*answer.compared);
  } else if (log_ != nullptr && !answer.skipped) {
    report::ComparedTest failed{answer.test, answer.file};
    for (const std::size_t entry : log_->entriesNamed(answer.test))
      failed.matches.push_back({entry, "its test could not be checked"});
    if (!failed.matches.empty()) compared_.push_back(std::move(failed));
  }
}

void Output::refuseEmptyBatch() const {
  console_.printError(summary_.describeSkips());
  if (!compared_.empty()) {
    throw InputError(log_->path(),
                     compared_.size() == 1
                         ? fmt::format("the log has no entry for the test '{}'", compared_[0].test)
                         : "the log has no entry for any of these tests");
  }
  throw InputError("jmmcheck",
                   options_.test
                       ? fmt::format("no test is named '{}'", *options_.test)
                       : "no test was found; to check a class with no test in it, name its file or --class");
}

Status Output::finishComparison() {
  std::vector<report::EntryName> entries;
  entries.reserve(log_->entries().size());
  for (const runner::LogEntry& entry : log_->entries())
    entries.push_back({entry.name, entry.line, entry.hash});
  const report::Comparison comparison = report::compare(log_->path(), entries, compared_);
  // One test's own report says it all, unless an entry could not be judged or may be another test's.
  if (isBatch_ || !comparison.unjudged.empty() || comparison.refutesJudge)
    tell(report::asText(comparison, options_.everything));
  if (options_.format == Format::Json && isBatch_) print(report::asJson(comparison));
  if (options_.printsDocument()) digests_.push_back(report::digestOf(comparison));
  if (options_.html && isBatch_) replaceFile(*options_.html, report::asHtml(comparison));
  if (comparison.refutesJudge) return Status::Refuted;
  return comparison.unjudged.empty() ? Status::Holds : Status::Incomplete;
}

void Output::finishCampaign(runner::Campaign& campaign) {
  campaign.finish();
  const std::string folder = options_.campaign.value_or("");
  if (campaign.size() > 0) {
    print(
        fmt::format("{} has {}. Copy it to the machine, run 'make run' in it, and bring back campaign.log "
                    "for --compare.\n",
                    folder, report::counted(campaign.size(), "test")));
  }
  if (const std::size_t missing = summary_.size() - campaign.size(); missing > 0)
    tell(fmt::format("{} could not be included.\n", report::counted(missing, "test")));
}

Status Output::finish() {
  Status status = summary_.worst();
  if (program_) print(*program_);
  if (log_ != nullptr) status = std::max(status, finishComparison());
  if (options_.format == Format::Junit) print(report::asJunit(digests_));
  if (options_.format == Format::Sarif) print(report::asSarif(digests_, programVersion()));
  if (campaign_) finishCampaign(*campaign_);
  if (options_.emit || campaign_) {
    console_.printError(summary_.describeSkips());
  } else if (isBatch_ || summary_.size() > 1) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    tell(summary_.text(elapsed.count(), options_.everything));
  } else {
    tell(summary_.describeSkips());
  }
  return status;
}

}  // namespace jmm::cli
