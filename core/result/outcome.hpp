#pragma once

// One way in which a test can end, as the row that a user sees.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/result/grading.hpp"
#include "core/result/source.hpp"

namespace jmm {

/// How an execution ends. Of those that apply to some thread, the first after Normal counts.
enum class End : std::uint8_t { Normal, Assertion, Exception, Exit, Hang, Deadlock };

struct Outcome {
  End end = End::Normal;
  std::string text;  ///< The row's label, which identifies the outcome.
  std::shared_ptr<const std::vector<std::string>> columns;
  std::vector<std::string> values;  ///< One for each column; none after an abnormal end.
  std::vector<std::pair<std::string, std::vector<std::string>>> output;  ///< Each thread's lines.
  bool violates = false;
  bool satisfiesQuestion = false;
  std::optional<Grade> grade;
  std::string remark;  ///< The grade's description, or the requirement that it breaks.
  Span place;          ///< Of the abnormal end or the broken requirement, if it is known.
};

/// The order of a table's rows: by end and values, with numbers in numeric order.
bool precedes(const Outcome& a, const Outcome& b);

/// Sorts, and merges outcomes with one label; the merged one violates or satisfies if any did.
void sortAndMerge(std::vector<Outcome>& outcomes);

/// "normal", "assertion", "exception", "exit", "hang" or "deadlock".
std::string_view nameOf(End end);

}  // namespace jmm
