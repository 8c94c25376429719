#pragma once

#include <string>
#include <vector>

#include "checker/solver/evaluation/execution.hpp"
#include "core/program/outcome_reader.hpp"
#include "core/result/witness.hpp"

namespace jmm::checker {

/// A concrete execution in the user's words.
class Narrator {
 public:
  Narrator(const Program& program, const EventGraph& graph, const Execution& execution)
      : program_(program), graph_(graph), execution_(execution) {}

  [[nodiscard]] std::vector<std::string> threadNames() const;
  /// Without its links to other steps.
  [[nodiscard]] Step stepOf(EventId event) const;
  /// "line 12".
  [[nodiscard]] std::string lineOf(Stop stop) const;
  [[nodiscard]] std::string lineOf(EventId event) const { return lineOf(graph_.events[event].site.stop); }
  [[nodiscard]] const std::string& threadOf(EventId event) const;
  /// "the write of x at line 3".
  [[nodiscard]] std::string nounOf(EventId event) const;
  /// The instruction, or in a Java program the mode or the fence.
  [[nodiscard]] std::string howOf(EventId event) const;

 private:
  [[nodiscard]] std::string printed(Type type, Value value) const;

  const Program& program_;
  const EventGraph& graph_;
  const Execution& execution_;
};

}  // namespace jmm::checker
