#pragma once

// From a report or a failure to the answer in the format that was asked for.

#include <string>

#include "cli/answer.hpp"
#include "cli/options.hpp"
#include "report/report.hpp"

namespace jmm::cli {

/// What was being worked on when something went wrong.
struct Culprit {
  std::string file;
  std::string test;  ///< Empty if the whole file is at fault.
  Target target = Target::Java;
  bool hasSiblings = false;  ///< The file has other tests, so a message must name this one.
  bool isLitmus = false;
};

/// Several threads may use it at once.
class Presenter {
 public:
  Presenter(const Options& options, bool colour) : options_(options), colour_(colour) {}

  [[nodiscard]] Answer present(const report::Report& report) const;
  /// Writes the page of --html. One that cannot be made does not take the rest of `answer` with it.
  void writePage(const report::Report& report, Answer& answer) const;
  /// The answer for the exception that is being handled.
  [[nodiscard]] Answer explainFailure(const Culprit& culprit) const;
  [[nodiscard]] Answer refuse(const Culprit& culprit, const InputError& error) const;

 private:
  void printPatch(const report::Report& report, Answer& answer) const;
  void printReport(const report::Report& report, Answer& answer) const;
  [[nodiscard]] Answer fail(const Culprit& culprit, Status status, const std::string& diagnostic,
                            const InputError::Parts& parts) const;
  [[nodiscard]] Answer giveUp(const Culprit& culprit, const std::string& gap) const;

  const Options& options_;
  bool colour_;
};

/// A line for standard error for each gap, where the output has no place for them.
std::string describeGapsApart(const report::Report& report);

}  // namespace jmm::cli
