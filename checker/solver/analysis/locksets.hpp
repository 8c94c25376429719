#pragma once

#include <vector>

#include "checker/solver/matrix.hpp"
#include "core/program/outcome_reader.hpp"

namespace jmm::checker {

/// The monitors that each thread holds at each instruction on every path.
class Locksets {
 public:
  explicit Locksets(const Program& program);

  [[nodiscard]] bool shareMonitor(Stop a, Stop b) const;

 private:
  std::vector<std::vector<BitSet>> held_;  ///< By thread and instruction, a set of CellIds.
};

}  // namespace jmm::checker
