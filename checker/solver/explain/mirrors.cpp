#include "checker/solver/explain/mirrors.hpp"

#include <algorithm>
#include <map>

namespace jmm::checker {
namespace {

/// A thread's code without its constants, and its cells in the order of their first use.
struct Shape {
  std::vector<std::size_t> numbers;
  std::vector<CellId> cells;
};

Shape shapeOf(const Code& code) {
  Shape shape;
  std::map<CellId, std::size_t> places;
  for (const Instruction& instruction : code) {
    shape.numbers.push_back(instruction.action.index());
    std::visit(
        [&](const auto& action) {
          if constexpr (requires { action.op; }) shape.numbers.push_back(index(action.op));
          if constexpr (requires { action.mode; }) shape.numbers.push_back(index(action.mode));
          if constexpr (requires { action.kind; }) shape.numbers.push_back(index(action.kind));
          if constexpr (requires { action.ifZero; }) shape.numbers.push_back(action.ifZero ? 1 : 0);
          if constexpr (requires { action.address; }) {
            for (const CellId cell : action.address.candidates) {
              const auto [place, isNew] = places.try_emplace(cell, shape.cells.size());
              if (isNew) shape.cells.push_back(cell);
              shape.numbers.push_back(place->second);
            }
          }
        },
        instruction.action);
  }
  return shape;
}

/// By cell: the modes in which the threads but two write it.
std::map<CellId, std::vector<Mode>> writesOfOthers(const Program& program, std::size_t a, std::size_t b) {
  std::map<CellId, std::vector<Mode>> writes;
  const auto note = [&](const auto* write) {
    if (write == nullptr) return;
    for (const CellId cell : write->address.candidates) writes[cell].push_back(write->mode);
  };
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    if (thread == a || thread == b) continue;
    for (const Instruction& instruction : program.threads[thread].code) {
      note(std::get_if<Store>(&instruction.action));
      note(std::get_if<Update>(&instruction.action));
    }
  }
  return writes;
}

bool threadsMirror(const Program& program, std::size_t a, std::size_t b) {
  if (a == b || std::max(a, b) >= program.threads.size()) return false;
  if (program.threads[a].code.size() != program.threads[b].code.size()) return false;
  const Shape first = shapeOf(program.threads[a].code);
  const Shape second = shapeOf(program.threads[b].code);
  if (first.numbers != second.numbers) return false;
  auto others = writesOfOthers(program, a, b);
  std::map<CellId, CellId> images;
  for (std::size_t i = 0; i < first.cells.size(); ++i) {
    const CellId one = first.cells[i];
    const CellId other = second.cells[i];
    if (images.try_emplace(one, other).first->second != other ||
        images.try_emplace(other, one).first->second != one || others[one] != others[other])
      return false;
  }
  return true;
}

}  // namespace

bool mirror(const Program& program, Stop a, Stop b) {
  return a.instruction == b.instruction && threadsMirror(program, index(a.thread), index(b.thread));
}

bool mirror(const Program& program, const Outcome& a, const Outcome& b) {
  if (a.values.size() != 2 ||
      !std::equal(a.values.begin(), a.values.end(), b.values.rbegin(), b.values.rend()))
    return false;
  for (std::size_t first = 0; first < program.threads.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      if (threadsMirror(program, first, second)) return true;
    }
  }
  return false;
}

}  // namespace jmm::checker
