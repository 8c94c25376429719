// AArch64's instructions on registers and flags.

#include <algorithm>
#include <array>

#include "frontend/litmus/aarch64_operands.hpp"

namespace jmm::litmus {
namespace {

/// An instruction that is `left op right`, where a missing destination or left operand is the zero register.
struct Binary {
  std::string_view name;
  Op op;
  bool setsFlags = false;
  bool invertsRight = false;
  bool hasDestination = true;
  bool hasLeft = true;
};

constexpr std::array<Binary, 18> kBinaries{{
    {"add", Op::Add},
    {"eor", Op::Xor},
    {"cmp", Op::Sub, true, false, false},
    {"and", Op::And},
    {"orr", Op::Or},
    {"sub", Op::Sub},
    {"adds", Op::Add, true},
    {"subs", Op::Sub, true},
    {"ands", Op::And, true},
    {"bic", Op::And, false, true},
    {"bics", Op::And, true, true},
    {"orn", Op::Or, false, true},
    {"eon", Op::Xor, false, true},
    {"cmn", Op::Add, true, false, false},
    {"tst", Op::And, true, false, false},
    {"mvn", Op::Or, false, true, true, false},
    {"neg", Op::Sub, false, false, true, false},
    {"negs", Op::Sub, true, false, true, false},
}};

int bitsOf(Type type) { return type == Type::Long ? 64 : 32; }

void executeBinary(ArmInstruction& instruction, const Binary& binary) {
  Processor& out = instruction.processor();
  const Type type = instruction.typeAt(0);
  std::size_t next = binary.hasDestination ? 1 : 0;
  const Operand left = binary.hasLeft ? instruction.valueAt(next++, type) : Value{0};
  Operand right = instruction.shiftedAt(next, type);
  if (binary.invertsRight) right = out.compute(Op::Xor, type, right, Value{-1});
  const Operand result = out.compute(binary.op, type, left, right);
  if (binary.setsFlags) {
    out.setFlags(binary.op, type, left, right, result);
    // Arm's carry is the absence of a borrow.
    if (binary.op == Op::Sub) out.setFlag(Flag::Carry, out.negation(out.flag(Flag::Carry)));
  }
  if (binary.hasDestination) out.write(instruction.registerAt(0), result);
}

/// The result of a move, if it is one.
std::optional<Operand> move(ArmInstruction& instruction, Type type) {
  Processor& out = instruction.processor();
  const std::string_view name = instruction.name();
  if (name == "mov" || name == "movz") return instruction.shiftedAt(1, type);
  if (name == "movn") return out.compute(Op::Xor, type, instruction.shiftedAt(1, type), Value{-1});
  if (name != "movk") return std::nullopt;
  const Operand field = instruction.shiftedAt(1, type);
  if (instruction.numberAt(1) < 0 || instruction.numberAt(1) > 0xFFFF) instruction.refuse();
  const Value place = instruction.size() > 2 ? instruction.argument(2).back().number : 0;
  const Operand rest =
      out.compute(Op::And, type, instruction.valueAt(0, type), ~evaluate(Op::Shl, type, 0xFFFF, place));
  return out.compute(Op::Or, type, rest, field);
}

std::optional<Operand> conditionalSelect(ArmInstruction& instruction, Type type) {
  Processor& out = instruction.processor();
  const std::string_view name = instruction.name();
  const bool full = name == "csel" || name == "csinc" || name == "csinv" || name == "csneg";
  const bool sets = name == "cset" || name == "csetm";
  if (!full && !sets && name != "cinc" && name != "cinv" && name != "cneg") return std::nullopt;
  instruction.takes(full ? 4 : sets ? 2 : 3);
  const auto holds = instruction.condition(instruction.wordAt(instruction.size() - 1));
  if (!holds) instruction.refuse();
  const Operand first = sets ? Value{0} : instruction.valueAt(1, type);
  Operand second = full ? instruction.valueAt(2, type) : first;
  if (name.ends_with("inc") || name == "cset") second = out.compute(Op::Add, type, second, Value{1});
  if (name.ends_with("inv") || name == "csetm") second = out.compute(Op::Xor, type, second, Value{-1});
  if (name.ends_with("neg")) second = out.compute(Op::Sub, type, Value{0}, second);
  return full ? out.select(*holds, first, second, true) : out.select(*holds, second, first, true);
}

std::optional<Operand> multiply(ArmInstruction& instruction, Type type) {
  Processor& out = instruction.processor();
  std::string_view name = instruction.name();
  const char widening =
      name.size() > 4 && (name[0] == 's' || name[0] == 'u') && name.back() == 'l' ? name[0] : '\0';
  if (widening != 0) name = name.substr(1, name.size() - 2);
  const bool accumulates = name == "madd" || name == "msub";
  if (!accumulates && name != "mul" && name != "mneg") return std::nullopt;
  instruction.takes(accumulates ? 4 : 3);
  const auto factor = [&](std::size_t i) {
    if (widening == 0) return instruction.valueAt(i, type);
    const Operand narrow = instruction.valueAt(i, Type::Int);
    return widening == 's' ? out.convert(narrow, Type::Int, type) : out.zeroExtend(narrow, Type::Int, type);
  };
  const Operand left = factor(1);
  const Operand product = out.compute(Op::Mul, type, left, factor(2));
  const Op op = name == "msub" || name == "mneg" ? Op::Sub : Op::Add;
  return out.compute(op, type, accumulates ? instruction.valueAt(3, type) : Value{0}, product);
}

/// Each of these moves a field of bits up to the top and then down to its place.
std::optional<Operand> bitField(ArmInstruction& instruction, Type type) {
  Processor& out = instruction.processor();
  std::string_view name = instruction.name();
  const bool isSigned = takePrefix(name, "s");
  if (!isSigned && !takePrefix(name, "u")) return std::nullopt;
  if (name == "xtb" || name == "xth" || name == "xtw") {
    instruction.takes(2);
    const Type part = name == "xtb" ? Type::Byte : name == "xth" ? Type::Short : Type::Int;
    const Operand value = instruction.valueAt(1, part);
    return isSigned ? out.convert(value, part, type) : out.zeroExtend(value, part, type);
  }
  if (name != "bfm" && name != "bfx" && name != "bfiz") return std::nullopt;
  instruction.takes(4);
  const Value bits = bitsOf(type);
  Value rotation = instruction.numberAt(2);
  Value top = instruction.numberAt(3);
  if (rotation < 0 || rotation >= bits || top < 0 || top > bits) instruction.refuse();
  if (name != "bfm") top += name == "bfx" ? rotation - 1 : -1;
  if (name == "bfiz") rotation = (bits - rotation) % bits;
  if (top < 0 || top >= bits) instruction.refuse();
  const Operand raised = out.compute(Op::Shl, type, instruction.valueAt(1, type), bits - 1 - top);
  return out.compute(isSigned ? Op::Shr : Op::Ushr, type, raised, (bits - 1 - top + rotation) % bits);
}

std::optional<Operand> other(ArmInstruction& instruction, Type type) {
  Processor& out = instruction.processor();
  const std::string_view name = instruction.name();
  if (name == "abs") {
    instruction.takes(2);
    const Operand value = instruction.valueAt(1, type);
    return out.compute(Op::Max, type, value, out.compute(Op::Sub, type, Value{0}, value));
  }
  if (name != "sdiv" && name != "lsl" && name != "lsr" && name != "asr" && name != "ror") return std::nullopt;
  instruction.takes(3);
  const Operand left = instruction.valueAt(1, type);
  const Operand right = instruction.shiftedAt(2, type);
  return name == "sdiv" ? out.compute(Op::Div, type, left, right)
                        : instruction.shift(name, type, left, right);
}

}  // namespace

bool executeArithmetic(ArmInstruction& instruction) {
  if (instruction.size() < 2 || instruction.argument(0).size() != 1) return false;
  const auto destination = instruction.processor().findRegister(instruction.argument(0)[0].word);
  if (!destination) return false;
  for (const auto family : {move, conditionalSelect, multiply, bitField, other}) {
    if (const auto result = family(instruction, typeOfSize(destination->bytes))) {
      instruction.processor().write(*destination, *result);
      return true;
    }
  }
  const auto* binary = std::find_if(kBinaries.begin(), kBinaries.end(),
                                    [&](const Binary& it) { return it.name == instruction.name(); });
  if (binary != kBinaries.end()) executeBinary(instruction, *binary);
  return binary != kBinaries.end();
}

}  // namespace jmm::litmus
