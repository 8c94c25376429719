// Which locals a method will read again.

#include <algorithm>
#include <utility>

#include "checker/vm/code.hpp"

namespace jmm::vm {

void clearDeadSlots(Code& code) {
  code.deadSlotsCleared = true;
  const std::size_t count = code.instructions.size();
  const std::size_t locals = code.source.maxLocals;
  std::vector<std::uint8_t> live(count * locals);
  std::vector<std::uint8_t> row;
  const auto add = [&](std::size_t next) {
    for (std::size_t local = 0; local < locals; ++local) row[local] |= live[next * locals + local];
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t index = count; index-- > 0;) {
      if (!code.facts[index].reachable) continue;
      const Instruction& one = code.instructions[index];
      row.assign(locals, 0);
      code.forEachSuccessor(index, add);
      if (one.op == Op::Store || one.op == Op::StoreWide) row[one.operand] = 0;
      if (one.op == Op::Load || one.op == Op::Increment) row[one.operand] = 1;
      for (const classfile::Handler& handler : code.source.handlers) {
        if (index >= handler.start && index < handler.end) add(handler.target);
      }
      const auto known = live.begin() + static_cast<std::ptrdiff_t>(index * locals);
      changed |= !std::equal(row.begin(), row.end(), known);
      std::copy(row.begin(), row.end(), known);
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    for (std::size_t local = 0; local < locals; ++local) {
      if (live[index * locals + local] == 0) code.kinds[index * code.width + local] = SlotKind::Unusable;
    }
  }
}

}  // namespace jmm::vm
