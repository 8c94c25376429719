#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "core/program/program.hpp"

namespace jmm::litmus {

/// For the instructions of flattened code.
std::optional<Register> resultOf(const Action& action);
std::vector<Operand> operandsOf(const Action& action);

/// A thread's code without what is dead, and a machine register for each of its own.
struct Allocation {
  Code code;
  std::map<Register, std::size_t> numbers;
  std::size_t count = 0;
  /// The comparisons whose only use is the Jump that follows them, by their place in `code`.
  std::set<std::size_t> branchConditions;
};

/// `observed` are read after the thread's end. An instruction's result never shares a register with its
/// operands, unless it is one of them.
Allocation allocate(const Code& code, const std::set<Register>& observed);

}  // namespace jmm::litmus
