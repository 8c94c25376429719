#include "runner/histogram.hpp"

#include <algorithm>

namespace jmm::runner {

void sortAndMerge(std::vector<Count>& histogram) {
  std::stable_sort(histogram.begin(), histogram.end(),
                   [](const Count& a, const Count& b) { return precedes(a.outcome, b.outcome); });
  std::vector<Count> merged;
  for (Count& count : histogram) {
    if (merged.empty() || precedes(merged.back().outcome, count.outcome)) {
      merged.push_back(std::move(count));
      continue;
    }
    Count& same = merged.back();
    same.count += count.count;
    for (std::string& model : count.refutes) {
      if (std::ranges::find(same.refutes, model) == same.refutes.end())
        same.refutes.push_back(std::move(model));
    }
    same.uncertain &= count.uncertain;
    same.outcome.violates |= count.outcome.violates;
    same.outcome.satisfiesQuestion |= count.outcome.satisfiesQuestion;
  }
  histogram = std::move(merged);
}

}  // namespace jmm::runner
