// 64-bit POWER's integer instructions, reservations and barriers. Of the condition register only CR0 is
// known, since herd's branches test no other field.

#include <fmt/format.h>

#include <array>

#include "core/program/mnemonic.hpp"
#include "frontend/litmus/instruction_reader.hpp"

namespace jmm::litmus {
namespace {

constexpr std::size_t kRegisters = 32;
constexpr int kHalfWord = 16;

std::optional<MachineRegister> findRegister(std::string_view name) {
  const auto number = numberAfter(name, "r", kRegisters);
  return number ? std::optional(MachineRegister{*number}) : std::nullopt;
}

std::string nameRegister(std::size_t number) { return fmt::format("r{}", number); }

/// Where an instruction adds to a base, r0 stands for 0.
Operand plusBaseAt(InstructionReader& instruction, std::size_t i, Operand offset) {
  if (instruction.registerAt(i).number == 0) return offset;
  return instruction.processor().compute(Op::Add, Type::Long, instruction.valueAt(i, Type::Long), offset);
}

void compare(Processor& out, Op less, Type type, Operand left, Operand right) {
  out.setFlag(Flag::Less, out.compute(less, type, left, right));
  out.setFlag(Flag::Greater, out.compute(less, type, right, left));
  out.setFlag(Flag::Zero, out.compute(Op::Eq, type, left, right));
}

/// A flag, and whether the branch is taken if it is clear.
constexpr std::array<std::pair<std::string_view, std::pair<Flag, bool>>, 8> kBranches{{
    {"beq", {Flag::Zero, false}},
    {"bne", {Flag::Zero, true}},
    {"blt", {Flag::Less, false}},
    {"bge", {Flag::Less, true}},
    {"bnl", {Flag::Less, true}},
    {"bgt", {Flag::Greater, false}},
    {"ble", {Flag::Greater, true}},
    {"bng", {Flag::Greater, true}},
}};

bool isBranch(const Statement& statement) {
  return statement.name == "b" || lookUp(kBranches, statement.name) != nullptr;
}

void executeBranch(InstructionReader& instruction) {
  Processor& out = instruction.processor();
  instruction.takes(1);
  if (instruction.name() == "b") return out.branchAlways(instruction.argument(0));
  const auto [flag, ifClear] = *lookUp(kBranches, instruction.name());
  out.branch(instruction.argument(0), out.flag(flag), ifClear);
}

/// cmpw, cmpwi, cmplw, cmpd and their kin.
bool executeComparison(InstructionReader& instruction) {
  std::string_view name = instruction.name();
  if (!takePrefix(name, "cmp")) return false;
  const Op less = takePrefix(name, "l") ? Op::LtUnsigned : Op::Lt;
  const bool immediate = takeSuffix(name, "i");
  if (name != "w" && name != "d") return false;
  const Type type = name == "w" ? Type::Int : Type::Long;
  instruction.takes(2, 3);
  const std::size_t first = instruction.size() - 2;
  if (first == 1 && instruction.wordAt(0) != "cr0") instruction.refuse();
  const Operand left = instruction.valueAt(first, type);
  const Operand right =
      immediate ? wrap(type, instruction.numberAt(first + 1)) : instruction.valueAt(first + 1, type);
  compare(instruction.processor(), less, type, left, right);
  return true;
}

/// The value that an instruction with a number as its last argument computes.
std::optional<Operand> computeWithNumber(InstructionReader& instruction, std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, Op>, 5> kOperations{
      {{"subi", Op::Sub}, {"mulli", Op::Mul}, {"andi", Op::And}, {"ori", Op::Or}, {"xori", Op::Xor}}};
  const auto number = [&](std::size_t i) {
    instruction.takes(i + 1);
    const Value given = instruction.numberAt(i);
    return name.ends_with('s') ? evaluate(Op::Shl, Type::Int, given, kHalfWord) : given;
  };
  if (name == "li" || name == "lis") return number(1);
  if (name == "addi" || name == "addis") return plusBaseAt(instruction, 1, number(2));
  Processor& out = instruction.processor();
  if (name == "clrldi") {
    const Value mask = evaluate(Op::Ushr, Type::Long, -1, number(2));
    return out.compute(Op::And, Type::Long, instruction.valueAt(1, Type::Long), mask);
  }
  const Op* op = lookUp(kOperations, name);
  if (op == nullptr) return std::nullopt;
  return out.compute(*op, Type::Long, instruction.valueAt(1, Type::Long), number(2));
}

/// The value that an instruction computes from registers alone.
std::optional<Operand> computeWithRegisters(InstructionReader& instruction, std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, Op>, 9> kOperations{{
      {"add", Op::Add},
      {"sub", Op::Sub},
      {"subf", Op::Sub},
      {"and", Op::And},
      {"or", Op::Or},
      {"nor", Op::Or},
      {"xor", Op::Xor},
      {"mullw", Op::Mul},
      {"divw", Op::Div},
  }};
  Processor& out = instruction.processor();
  const auto source = [&](std::size_t i) {
    return name.ends_with('w') ? out.convert(instruction.valueAt(i, Type::Int), Type::Int, Type::Long)
                               : instruction.valueAt(i, Type::Long);
  };
  if (name == "mr" || name == "extsw" || name == "neg") {
    instruction.takes(2);
    return name == "neg" ? out.compute(Op::Sub, Type::Long, Value{0}, source(1)) : source(1);
  }
  const Op* op = lookUp(kOperations, name);
  if (op == nullptr) return std::nullopt;
  instruction.takes(3);
  const Operand left = source(name == "subf" ? 2 : 1);
  const Operand result = out.compute(*op, Type::Long, left, source(name == "subf" ? 1 : 2));
  return name == "nor" ? out.compute(Op::Xor, Type::Long, result, Value{-1}) : result;
}

/// With a final dot, the result is also compared with 0.
bool executeArithmetic(InstructionReader& instruction) {
  std::string_view name = instruction.name();
  const bool records = takeSuffix(name, ".");
  auto result = computeWithNumber(instruction, name);
  if (!result) result = computeWithRegisters(instruction, name);
  if (!result) return false;
  instruction.setAt(0, *result, Type::Long);
  if (records) compare(instruction.processor(), Op::Lt, Type::Long, *result, Value{0});
  return true;
}

/// "rA,rB" if indexed, and otherwise "8(rA)" or herd's older "8,rA". Also gives rA.
std::pair<MachineRegister, Operand> locate(InstructionReader& instruction, bool indexed) {
  if (!indexed && instruction.size() == 2) return instruction.displacedAt(1);
  instruction.takes(3);
  if (indexed)
    return {instruction.registerAt(1), plusBaseAt(instruction, 1, instruction.valueAt(2, Type::Long))};
  const Operand base = instruction.valueAt(2, Type::Long);
  return {instruction.registerAt(2),
          instruction.processor().compute(Op::Add, Type::Long, base, instruction.numberAt(1))};
}

/// lwz, lwzx, stwu, lwarx, stwcx. and their kin.
bool executeAccess(InstructionReader& instruction) {
  static constexpr std::array<std::pair<std::string_view, int>, 4> kSizes{
      {{"b", 1}, {"h", 2}, {"w", 4}, {"d", 8}}};
  std::string_view name = instruction.name();
  const bool loads = takePrefix(name, "l");
  if (!loads && !takePrefix(name, "st")) return false;
  const bool exclusive = takeSuffix(name, loads ? "arx" : "cx.");
  const bool indexed = exclusive || takeSuffix(name, "x");
  const bool updatesBase = !exclusive && takeSuffix(name, "u");
  const bool isSigned = loads && !exclusive && takeSuffix(name, "a");
  if (loads && !exclusive && !isSigned && name != "d" && !takeSuffix(name, "z")) return false;
  const int* bytes = lookUp(kSizes, name);
  if (bytes == nullptr) return false;

  Processor& out = instruction.processor();
  const Type type = typeOfSize(*bytes);
  const auto [base, pointer] = locate(instruction, indexed);
  const Register result = out.fresh();
  if (loads) {
    out.add(Load{result, rawAddress(pointer, *bytes), Mode::Plain, exclusive});
  } else {
    out.add(Store{rawAddress(pointer, *bytes), instruction.valueAt(0, type), Mode::Plain,
                  exclusive ? std::optional(result) : std::nullopt});
  }
  if (updatesBase) out.write(base, pointer);
  if (loads) {
    instruction.setAt(0, result, type, isSigned);
  } else if (exclusive) {
    out.setFlag(Flag::Less, Value{0});
    out.setFlag(Flag::Greater, Value{0});
    out.setFlag(Flag::Zero, out.negation(result));
  }
  return true;
}

void execute(const Statement& statement, Processor& processor) {
  InstructionReader instruction(statement, processor);
  const std::string& name = statement.name;
  if (executeAccess(instruction) || executeArithmetic(instruction) || executeComparison(instruction)) return;
  if (isBranch(statement)) return executeBranch(instruction);
  // Calls are not supported, so a return ends the thread.
  const auto fence = findFence(name == "hwsync" ? "sync" : name, FenceKind::Sync, FenceKind::Isync);
  if (!fence && name != "nop" && name != "blr") instruction.refuseName();
  instruction.takes(0);
  if (fence) processor.add(Fence{*fence});
  if (name == "blr") processor.leave();
}

}  // namespace

const InstructionSet& powerInstructions() {
  static constexpr InstructionSet kInstructions{kRegisters,   std::nullopt, findRegister,
                                                nameRegister, isBranch,     execute};
  return kInstructions;
}

}  // namespace jmm::litmus
