#pragma once

// An entry of a log as a run of a test that has its name.

#include <string>

#include "runner/log.hpp"
#include "runner/runner.hpp"

namespace jmm::runner {

struct Reading {
  Run run;            ///< Not yet judged.
  std::string doubt;  ///< A sign that the entry is of another version of the test, if there is one.
};

/// `result` is the test's. `machine` is taken for a Java test if the entry names none. Throws InputError if
/// the entry is damaged, or is plainly of another test or version.
Reading readEntry(const Log& log, std::size_t place, const Test& test, const TestResult& result,
                  Target machine, const RunOptions& options);

}  // namespace jmm::runner
