#pragma once

// Everything that is known about one test, and the forms in which a user reads it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program/test.hpp"
#include "core/result/advice.hpp"
#include "core/result/result.hpp"
#include "core/result/run.hpp"
#include "report/comparison.hpp"

namespace jmm::report {

struct Report {
  std::string file;
  std::string test;
  std::optional<HerdCondition> herd;
  TestResult result;
  std::vector<Run> runs;                 ///< Each already judged.
  std::optional<std::string> runGap;     ///< The limit that kept a run from happening.
  std::optional<Advice> advice;          ///< --fix
  double seconds = 0;                    ///< What the search took.
  bool racesViolate = false;             ///< --fail-on-race
  bool explainsQuestion = false;         ///< --why: the witnesses answer the question.
  bool runWentWrong = false;             ///< A JVM was seen to fail.
  std::optional<ComparedTest> compared;  ///< With the entries of a log.
};

struct Style {
  bool colour = false;
  bool everything = false;  ///< Never shorten a table or a trace.
};

std::string asText(const Report& report, const Style& style);

/// One line, with its end.
std::string asJson(const Report& report);
/// `test` is empty if the whole file is at fault.
std::string errorAsJson(std::string_view file, std::string_view test, std::string_view error);

/// litmus7's histogram for each run, or without runs herd7's log for each model.
std::string asHerdLog(const Report& report);

}  // namespace jmm::report
