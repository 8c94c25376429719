#include "checker/engine/choice.hpp"

#include <set>

namespace jmm::engine {

bool isHardToSolve(const Program& program) {
  // About where the solver takes as long as javac does.
  constexpr std::ptrdiff_t kMostWithWaiting = 40;
  constexpr std::ptrdiff_t kMostWithout = 80;
  return countAccesses(program) > (hasAny<RoundEnd>(program) ? kMostWithWaiting : kMostWithout);
}

std::optional<Span> findPrintingLoop(const Program& program) {
  std::set<Register> prints;
  for (const Print& print : program.prints) prints.insert(print.reached);
  for (const Thread& thread : program.threads) {
    std::set<LabelId> open;
    for (const Instruction& one : thread.code) {
      if (const auto* start = std::get_if<RoundStart>(&one.action)) open.insert(start->id);
      if (const auto* end = std::get_if<RoundEnd>(&one.action)) open.erase(end->id);
      const auto* copy = std::get_if<Compute>(&one.action);
      if (copy != nullptr && !open.empty() && prints.contains(copy->result)) return one.span;
    }
  }
  return std::nullopt;
}

}  // namespace jmm::engine
