// AArch64's registers, branches and barriers.

#include <fmt/format.h>

#include "core/program/mnemonic.hpp"
#include "frontend/litmus/aarch64_operands.hpp"

namespace jmm::litmus {
namespace {

// Numbered in the order of herd7's states.
constexpr std::size_t kZeroRegister = 0;
constexpr std::size_t kX0 = 1;
constexpr std::size_t kLinkRegister = kX0 + 30;
constexpr std::size_t kStackPointer = kLinkRegister + 1;

std::optional<MachineRegister> findRegister(std::string_view name) {
  if (name == "sp" || name == "wsp") return MachineRegister{kStackPointer, name == "sp" ? 8 : 4};
  if (name == "lr") return MachineRegister{kLinkRegister, 8};
  if (name.size() < 2 || (name[0] != 'w' && name[0] != 'x')) return std::nullopt;
  MachineRegister found{kZeroRegister, name[0] == 'w' ? 4 : 8};
  if (name.substr(1) == "zr") return found;
  const auto number = numberAfter(name.substr(1), "", kLinkRegister - kX0 + 1);
  if (!number) return std::nullopt;
  found.number = kX0 + *number;
  return found;
}

std::string nameRegister(std::size_t number) {
  return number == kZeroRegister ? "XZR" : number == kStackPointer ? "SP" : fmt::format("X{}", number - kX0);
}

bool isBranch(const Statement& statement) {
  const std::string& name = statement.name;
  return name == "b" || name.starts_with("b.") || name == "cbz" || name == "cbnz" || name == "tbz" ||
         name == "tbnz";
}

void executeBranch(ArmInstruction& instruction) {
  Processor& out = instruction.processor();
  const std::string_view name = instruction.name();
  if (name[0] == 'b') {
    instruction.takes(1);
    if (name == "b") return out.branchAlways(instruction.argument(0));
    const auto holds = instruction.condition(name.substr(2));
    if (!holds) instruction.refuse();
    return out.branch(instruction.argument(0), *holds);
  }
  instruction.takes(name[0] == 't' ? 3 : 2);
  const Type type = instruction.typeAt(0);
  Operand value = instruction.valueAt(0, type);
  if (name[0] == 't')
    value = out.compute(Op::And, type, value, evaluate(Op::Shl, type, 1, instruction.numberAt(1)));
  out.branch(instruction.argument(instruction.size() - 1), out.compute(Op::Ne, type, value, Value{0}),
             name[2] == 'z');
}

void executeBarrier(ArmInstruction& instruction) {
  instruction.takes(0, 1);
  const std::string option = instruction.size() == 0 ? "sy" : instruction.wordAt(0);
  const std::string name = instruction.name() == "isb" && option == "sy"
                               ? "isb"
                               : fmt::format("{} {}", instruction.name(), option);
  const auto kind = findFence(name, FenceKind::DmbSy, FenceKind::Isb);
  if (!kind) unsupported(instruction.processor().span(), fmt::format("the barrier '{}'", name));
  instruction.processor().add(Fence{*kind});
}

void execute(const Statement& statement, Processor& processor) {
  ArmInstruction instruction(statement, processor);
  const std::string& name = statement.name;
  if (executeAccess(instruction) || executeArithmetic(instruction)) return;
  if (isBranch(statement)) return executeBranch(instruction);
  if (name == "dmb" || name == "dsb" || name == "isb") return executeBarrier(instruction);
  if (name == "nop" || name == "yield") return instruction.takes(0);
  // Calls are not supported, so a return with an untouched link register ends the thread.
  if (name == "ret" && statement.arguments.empty() &&
      processor.read({kLinkRegister, 8}) == Operand(Value{0})) {
    return processor.leave();
  }
  instruction.refuseName();
}

}  // namespace

const InstructionSet& aarch64Instructions() {
  static constexpr InstructionSet kInstructions{kStackPointer + 1, kZeroRegister, findRegister,
                                                nameRegister,      isBranch,      execute};
  return kInstructions;
}

}  // namespace jmm::litmus
