#pragma once

// Tests and outcomes in the words of herd's logs, whose readers take only numbers and plain names.

#include <string>
#include <string_view>
#include <vector>

#include "core/result/result.hpp"

namespace jmm {

/// Spells the outcomes of a Java test as state lines. mcompare7 needs the same locations in every state, so
/// an outcome that is more than its values has its whole label, as a name, in the first location. Outcomes
/// with different labels have different lines.
class HerdStates {
 public:
  explicit HerdStates(const TestResult& result);

  /// `r1=0; r2=1;` or `r1=$assertion_failed_in_a_at_line_3; r2=$;`
  [[nodiscard]] std::string spell(const Outcome& outcome) const;

 private:
  bool hasColumns_ = false;  ///< All outcomes have the same ones, and some.
  std::vector<std::string> locations_;
};

/// With `_` for each character that a log cannot have in the name of a test.
std::string herdNameOf(std::string_view test);

}  // namespace jmm
