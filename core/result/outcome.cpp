#include "core/result/outcome.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <compare>
#include <functional>

#include "core/result/ids.hpp"

namespace jmm {
namespace {

/// Integers come first, in numeric order, and then other text.
std::strong_ordering compareValues(const std::string& a, const std::string& b) {
  if (a == b) return std::strong_ordering::equal;
  const auto key = [](const std::string& text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isNumber = error == std::errc() && end == text.data() + text.size();
    return std::tuple(!isNumber, isNumber ? number : 0, std::string_view(text));
  };
  return key(a) <=> key(b);
}

}  // namespace

bool precedes(const Outcome& a, const Outcome& b) {
  if (a.end != b.end) return a.end < b.end;
  const auto order = std::lexicographical_compare_three_way(a.values.begin(), a.values.end(),
                                                            b.values.begin(), b.values.end(), compareValues);
  return std::is_eq(order) ? a.text < b.text : std::is_lt(order);
}

void sortAndMerge(std::vector<Outcome>& outcomes) {
  if (std::adjacent_find(outcomes.begin(), outcomes.end(), std::not_fn(precedes)) == outcomes.end()) return;
  std::stable_sort(outcomes.begin(), outcomes.end(), precedes);
  std::size_t kept = 0;
  for (Outcome& outcome : outcomes) {
    if (kept > 0 && outcomes[kept - 1].text == outcome.text && !precedes(outcomes[kept - 1], outcome)) {
      Outcome& same = outcomes[kept - 1];
      if (outcome.violates && !same.violates) {
        same.remark = outcome.remark;
        same.place = outcome.place;
      }
      same.violates |= outcome.violates;
      same.satisfiesQuestion |= outcome.satisfiesQuestion;
    } else if (&outcomes[kept++] != &outcome) {
      outcomes[kept - 1] = std::move(outcome);
    }
  }
  outcomes.resize(kept);
}

std::string_view nameOf(End end) {
  static constexpr std::array<std::string_view, 6> kNames{"normal", "assertion", "exception",
                                                          "exit",   "hang",      "deadlock"};
  return kNames.at(index(end));
}

}  // namespace jmm
