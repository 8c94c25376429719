#include "frontend/litmus/aarch64_operands.hpp"

#include <fmt/format.h>

namespace jmm::litmus {

Operand ArmInstruction::shift(std::string_view kind, Type type, Operand value, Operand count) {
  Processor& out = processor_;
  if (kind == "lsl") return out.compute(Op::Shl, type, value, count);
  if (kind == "lsr") return out.compute(Op::Ushr, type, value, count);
  if (kind == "asr") return out.compute(Op::Shr, type, value, count);
  if (kind != "ror") refuse();
  const Operand right = out.compute(Op::Ushr, type, value, count);
  return out.compute(Op::Or, type, right,
                     out.compute(Op::Shl, type, value, out.compute(Op::Sub, type, Value{0}, count)));
}

Operand ArmInstruction::shifted(const std::vector<Argument>& arguments, std::size_t i, Type type) {
  if (arguments.size() <= i || arguments.size() > i + 2) refuse();
  std::string kind = "lsl";
  Value count = 0;
  if (arguments.size() == i + 2) {
    const Argument& modifier = arguments[i + 1];
    if (modifier.size() > 2 || (modifier.size() == 2 && modifier[1].kind != Part::Kind::Number)) refuse();
    kind = lowered(modifier[0].word);
    if (modifier.size() == 2) count = modifier[1].number;
    if (count < 0 || count >= (type == Type::Long ? 64 : 32)) refuse();
  }
  Operand value;
  Type own = type;
  if (isSingle(arguments[i], Part::Kind::Number)) {
    value = wrap(type, arguments[i][0].number);
  } else {
    const MachineRegister source = registerOf(arguments[i]);
    value = processor_.read(source);
    own = typeOfSize(source.bytes);
  }
  if (kind.size() == 4 && (kind.starts_with("sxt") || kind.starts_with("uxt"))) {
    const std::size_t size = std::string_view("bhwx").find(kind[3]);
    if (size == std::string_view::npos) refuse();
    const Type part = std::min({typeOfSize(1 << size), own, type});
    value = processor_.convert(value, own, part);
    value = kind[0] == 's' ? processor_.convert(value, part, type) : processor_.zeroExtend(value, part, type);
    kind = "lsl";
  } else if (own != type) {
    refuse();
  }
  return count == 0 && kind == "lsl" ? value : shift(kind, type, value, count);
}

Operand ArmInstruction::shiftedAt(std::size_t i, Type type) { return shifted(statement_.arguments, i, type); }

ArmInstruction::Location ArmInstruction::locationAt(std::size_t i) {
  takes(i + 1, i + 2);
  if (!isSingle(argument(i), Part::Kind::Brackets) || argument(i)[0].inner.empty()) refuse();
  const Part& brackets = argument(i)[0];
  const MachineRegister base{registerOf(brackets.inner[0]).number, 8};
  Location location{processor_.read(base), std::nullopt};
  if (brackets.inner.size() > 1) {
    location.pointer =
        processor_.compute(Op::Add, Type::Long, location.pointer, shifted(brackets.inner, 1, Type::Long));
  }
  if (brackets.writesBack) location.writeBack = {base, location.pointer};
  if (size() == i + 2) {
    if (brackets.inner.size() > 1 || brackets.writesBack) refuse();
    location.writeBack = {base, processor_.compute(Op::Add, Type::Long, location.pointer, numberAt(i + 1))};
  }
  return location;
}

void ArmInstruction::finish(const Location& location) {
  if (location.writeBack) processor_.write(location.writeBack->first, location.writeBack->second);
}

std::optional<Operand> ArmInstruction::condition(std::string_view code) {
  Processor& out = processor_;
  const auto is = [&](std::string_view a, std::string_view b) { return code == a || code == b; };
  const auto unless = [&](std::string_view positive, Operand truth) {
    return code == positive ? truth : out.negation(truth);
  };
  if (is("al", "nv")) return Value{1};
  if (is("eq", "ne")) return unless("eq", out.flag(Flag::Zero));
  if (is("mi", "pl")) return unless("mi", out.flag(Flag::Negative));
  if (is("cs", "cc")) return unless("cs", out.flag(Flag::Carry));
  if (is("hs", "lo")) return unless("hs", out.flag(Flag::Carry));
  if (is("lt", "ge")) return unless("lt", out.flag(Flag::Less));
  if (is("le", "gt"))
    return unless("le", out.compute(Op::Or, Type::Int, out.flag(Flag::Less), out.flag(Flag::Zero)));
  if (is("vs", "vc"))
    return unless("vs", out.compute(Op::Xor, Type::Int, out.flag(Flag::Less), out.flag(Flag::Negative)));
  if (is("hi", "ls"))
    return unless("hi",
                  out.compute(Op::And, Type::Int, out.flag(Flag::Carry), out.negation(out.flag(Flag::Zero))));
  return std::nullopt;
}

}  // namespace jmm::litmus
