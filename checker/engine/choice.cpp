#include "checker/engine/choice.hpp"

#include <set>

namespace jmm::engine {

bool isHardToSolve(const Program& program, int unroll) {
  // About where the solver takes as long as javac does.
  constexpr std::ptrdiff_t kMostWithWaiting = 40;
  constexpr std::ptrdiff_t kMostAtFirst = 80;
  constexpr std::ptrdiff_t kMostUnrolled = 200;
  std::ptrdiff_t accesses = 0;
  for (const Thread& thread : program.threads) {
    accesses += std::ranges::count_if(thread.code, [](const Instruction& one) {
      return std::holds_alternative<Load>(one.action) || std::holds_alternative<Store>(one.action) ||
             std::holds_alternative<Update>(one.action) || std::holds_alternative<Lock>(one.action);
    });
  }
  if (hasAny<RoundEnd>(program)) return accesses > kMostWithWaiting;
  // A program that only grows with the bound may have a loop with no end, which no engine will finish.
  return accesses > (unroll == 1 ? kMostAtFirst : kMostUnrolled);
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
