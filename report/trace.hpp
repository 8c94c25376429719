#pragma once

// Witnesses and refutations, told in the user's own variables and lines.

#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace jmm::report {

/// One line of a trace. The two halves of a read-modify-write share one.
struct TraceLine {
  std::size_t step;  ///< Its place in Witness::steps.
  std::string thread;
  std::string place;
  std::string action;
};

/// "read", "write" and so on.
std::string_view nameOfKind(const Step& step);
/// "reads x = 1 (volatile)"
std::string describeStep(const Step& step);
/// Whether a step of a thread is worth a user's attention.
bool isShown(const Step& step);
std::vector<TraceLine> traceOf(const Witness& witness);

std::string drawWitness(const Witness& witness, const Style& style);
std::string drawRefutation(const Refutation& refutation, const Style& style);

}  // namespace jmm::report
