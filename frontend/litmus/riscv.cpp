// RV64's integer instructions, with the A extension's AMOs and reservations.

#include <fmt/format.h>

#include <array>

#include "core/program/mnemonic.hpp"
#include "frontend/litmus/instruction_reader.hpp"

namespace jmm::litmus {
namespace {

constexpr std::size_t kRegisters = 32;
constexpr std::size_t kReturnAddress = 1;
constexpr std::size_t kFramePointer = 8;

std::optional<MachineRegister> findRegister(std::string_view name) {
  static constexpr std::array<std::string_view, kRegisters> kAbiNames{
      "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
      "a6",   "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  if (const auto number = numberAfter(name, "x", kRegisters)) return MachineRegister{*number};
  if (name == "fp") return MachineRegister{kFramePointer};
  for (std::size_t number = 0; number < kRegisters; ++number) {
    if (kAbiNames.at(number) == name) return MachineRegister{number};
  }
  return std::nullopt;
}

std::string nameRegister(std::size_t number) { return fmt::format("x{}", number); }

/// A comparison, and whether the branch is taken if it is false.
using Test = std::pair<Op, bool>;

constexpr std::array<std::pair<std::string_view, Test>, 8> kBranches{{
    {"beq", {Op::Eq, false}},
    {"bne", {Op::Eq, true}},
    {"blt", {Op::Lt, false}},
    {"bge", {Op::Lt, true}},
    {"ble", {Op::Le, false}},
    {"bgt", {Op::Le, true}},
    {"bltu", {Op::LtUnsigned, false}},
    {"bgeu", {Op::LtUnsigned, true}},
}};

bool isBranch(const Statement& statement) {
  std::string_view name = statement.name;
  takeSuffix(name, "z");
  return statement.name == "j" || lookUp(kBranches, name) != nullptr;
}

void executeBranch(InstructionReader& instruction) {
  Processor& out = instruction.processor();
  std::string_view name = instruction.name();
  if (name == "j") {
    instruction.takes(1);
    return out.branchAlways(instruction.argument(0));
  }
  const bool withZero = takeSuffix(name, "z");
  instruction.takes(withZero ? 2 : 3);
  const auto [op, negated] = *lookUp(kBranches, name);
  const Operand right = withZero ? Value{0} : instruction.valueAt(1, Type::Long);
  out.branch(instruction.argument(instruction.size() - 1),
             out.compute(op, Type::Long, instruction.valueAt(0, Type::Long), right), negated);
}

/// add, addi, addw, addiw and their kin.
bool executeArithmetic(InstructionReader& instruction) {
  static constexpr std::array<std::pair<std::string_view, Op>, 11> kOperations{{
      {"add", Op::Add},
      {"sub", Op::Sub},
      {"mul", Op::Mul},
      {"and", Op::And},
      {"or", Op::Or},
      {"xor", Op::Xor},
      {"sll", Op::Shl},
      {"srl", Op::Ushr},
      {"sra", Op::Shr},
      {"slt", Op::Lt},
      {"sltu", Op::LtUnsigned},
  }};
  std::string_view name = instruction.name() == "sltiu" ? "sltui" : instruction.name();
  const Type type = takeSuffix(name, "w") ? Type::Int : Type::Long;
  const bool immediate = takeSuffix(name, "i");
  const Op* op = lookUp(kOperations, name);
  if (op == nullptr) return false;
  instruction.takes(3);
  const Operand left = instruction.valueAt(1, type);
  const Operand right = immediate ? wrap(type, instruction.numberAt(2)) : instruction.valueAt(2, type);
  instruction.setAt(0, instruction.processor().compute(*op, type, left, right), type);
  return true;
}

bool executeMove(InstructionReader& instruction) {
  constexpr int kUpperShift = 12;
  const std::string_view name = instruction.name();
  if (name == "li") {
    instruction.setAt(0, instruction.numberAt(1), Type::Long);
  } else if (name == "lui") {
    instruction.setAt(0, evaluate(Op::Shl, Type::Int, instruction.numberAt(1), kUpperShift), Type::Int);
  } else if (name == "mv" || name == "sext.w") {
    const Type type = name == "mv" ? Type::Long : Type::Int;
    instruction.setAt(0, instruction.valueAt(1, type), type);
  } else {
    return false;
  }
  instruction.takes(2);
  return true;
}

/// Removes .aq and .rl.
Mode takeMode(std::string_view& name) {
  if (takeSuffix(name, ".aqrl") || takeSuffix(name, ".aq.rl")) return Mode::Volatile;
  return takeSuffix(name, ".aq") ? Mode::Acquire : takeSuffix(name, ".rl") ? Mode::Release : Mode::Plain;
}

/// lw, lbu, sd and their kin. herd lets them have .aq and .rl too.
bool executeTransfer(InstructionReader& instruction) {
  static constexpr std::array<std::pair<std::string_view, int>, 4> kSizes{
      {{"b", 1}, {"h", 2}, {"w", 4}, {"d", 8}}};
  std::string_view name = instruction.name();
  const Mode mode = takeMode(name);
  const bool loads = takePrefix(name, "l");
  if (!loads && !takePrefix(name, "s")) return false;
  const bool isUnsigned = loads && takeSuffix(name, "u");
  const int* bytes = lookUp(kSizes, name);
  if (bytes == nullptr) return false;

  Processor& out = instruction.processor();
  instruction.takes(2);
  const Address address = rawAddress(instruction.displacedAt(1).second, *bytes);
  if (!loads) {
    out.add(Store{address, instruction.valueAt(0, typeOfSize(*bytes)), mode});
    return true;
  }
  const Register loaded = out.fresh();
  out.add(Load{loaded, address, mode});
  instruction.setAt(0, loaded, typeOfSize(*bytes), !isUnsigned);
  return true;
}

bool executeAtomic(InstructionReader& instruction) {
  static constexpr std::array<std::pair<std::string_view, Op>, 9> kOperations{{
      {"amoswap", Op::Copy},
      {"amoadd", Op::Add},
      {"amoand", Op::And},
      {"amoor", Op::Or},
      {"amoxor", Op::Xor},
      {"amomin", Op::Min},
      {"amomax", Op::Max},
      {"amominu", Op::MinUnsigned},
      {"amomaxu", Op::MaxUnsigned},
  }};
  std::string_view name = instruction.name();
  const Mode mode = takeMode(name);
  const int bytes = takeSuffix(name, ".w") ? 4 : takeSuffix(name, ".d") ? 8 : 0;
  const Op* op = lookUp(kOperations, name);
  if (bytes == 0 || (op == nullptr && name != "lr" && name != "sc")) return false;

  Processor& out = instruction.processor();
  const Type type = typeOfSize(bytes);
  instruction.takes(name == "lr" ? 2 : 3);
  const Address address = rawAddress(instruction.displacedAt(instruction.size() - 1).second, bytes);
  const Register result = out.fresh();
  if (name == "lr") {
    out.add(Load{result, address, mode, true});
  } else if (name == "sc") {
    out.add(Store{address, instruction.valueAt(1, type), mode, result});
  } else {
    out.add(Update{result, address, *op, type, instruction.valueAt(1, type), std::nullopt, mode});
  }
  instruction.setAt(0, result, name == "sc" ? Type::Int : type);
  return true;
}

/// Devices are not modelled, so the i and o of a fence's sets mean nothing.
void executeFence(InstructionReader& instruction) {
  std::string name(instruction.name());
  if (name == "fence" && instruction.size() == 0) {
    name = nameOf(FenceKind::FenceRwRw);
  } else if (name == "fence") {
    instruction.takes(2);
    std::string sets = instruction.wordAt(0) + ',' + instruction.wordAt(1);
    std::erase_if(sets, [](char c) { return c == 'i' || c == 'o'; });
    name += ' ' + sets;
  } else {
    instruction.takes(0);
  }
  const auto kind = findFence(name, FenceKind::FenceRR, FenceKind::FenceI);
  if (!kind) instruction.refuse();
  instruction.processor().add(Fence{*kind});
}

void execute(const Statement& statement, Processor& processor) {
  InstructionReader instruction(statement, processor);
  const std::string& name = statement.name;
  if (executeTransfer(instruction) || executeArithmetic(instruction) || executeAtomic(instruction) ||
      executeMove(instruction))
    return;
  if (name.starts_with("fence")) return executeFence(instruction);
  if (isBranch(statement)) return executeBranch(instruction);
  if (name == "nop") return instruction.takes(0);
  // Calls are not supported, so a return with no address to return to ends the thread.
  if (name == "ret" && statement.arguments.empty() && processor.read({kReturnAddress}) == Operand(Value{0}))
    return processor.leave();
  instruction.refuseName();
}

}  // namespace

const InstructionSet& riscvInstructions() {
  static constexpr InstructionSet kInstructions{kRegisters, 0, findRegister, nameRegister, isBranch, execute};
  return kInstructions;
}

}  // namespace jmm::litmus
