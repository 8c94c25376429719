#pragma once

// --emit and --campaign, which give something other than a report.

#include <functional>
#include <string>
#include <vector>

#include "cli/answer.hpp"
#include "cli/models.hpp"
#include "report/report.hpp"
#include "runner/runner.hpp"

namespace jmm::cli {

struct EmitRequest {
  const Test& test;
  const Options& options;
  const Models& models;
  runner::RunOptions running;
  Deadline deadline;
  /// Checks the test under the named models.
  std::function<report::Report(const std::vector<std::string>&)> check;
};

Answer emit(const EmitRequest& request);

}  // namespace jmm::cli
