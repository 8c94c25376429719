#pragma once

// What the numbers in a harness's output mean. The harness prints this too, so that its output can be read
// whatever a later release makes of the test.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program/outcome_reader.hpp"
#include "runner/native/essence.hpp"

namespace jmm::runner {

struct Legend {
  /// All that an OutcomeReader looks at. Each register is numbered by its place in a row, and a thread's code
  /// holds only the places where it can end.
  Program program;
  std::map<Value, Stop> ends;  ///< By the number that a row gives its end. A normal end is 0.
};

/// The legend of the harness for a mapped program.
Legend legendOf(const Program& program);

/// One line of JSON, in ASCII. It lacks the grades, which are part of the test's text. A place in one of
/// `files` is given by its essence, so that it follows its statement to another line.
std::string writeLegend(const Legend& legend, const UserFiles& files);
/// Nothing if the text is no legend.
std::optional<Legend> readLegend(std::string_view text, const UserFiles& files);

}  // namespace jmm::runner
