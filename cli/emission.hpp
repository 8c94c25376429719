#pragma once

// --emit and --campaign, which give something other than a report.

#include <functional>
#include <string>
#include <vector>

#include "checker/engine/loader.hpp"
#include "cli/answer.hpp"
#include "cli/models.hpp"
#include "report/report.hpp"
#include "runner/runner.hpp"

namespace jmm::cli {

/// See engine::Checked.
struct Finding {
  report::Report report;
  std::optional<std::string> skipped;
  std::string program;
};

struct EmitRequest {
  const engine::Case& test;
  const Options& options;
  const Models& models;
  runner::RunOptions running;
  Deadline deadline;
  /// Checks the test under the named models.
  std::function<Finding(const std::vector<std::string>&)> check;
};

Answer emit(const EmitRequest& request);

}  // namespace jmm::cli
