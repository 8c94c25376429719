#include "frontend/litmus/instruction_reader.hpp"

#include <fmt/format.h>

#include <charconv>

namespace jmm::litmus {

bool takePrefix(std::string_view& word, std::string_view text) {
  if (!word.starts_with(text)) return false;
  word.remove_prefix(text.size());
  return true;
}

bool takeSuffix(std::string_view& word, std::string_view text) {
  if (!word.ends_with(text)) return false;
  word.remove_suffix(text.size());
  return true;
}

std::optional<std::size_t> numberAfter(std::string_view name, std::string_view prefix, std::size_t count) {
  if (!takePrefix(name, prefix)) return std::nullopt;
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(name.begin(), name.end(), number);
  return error == std::errc() && end == name.end() && number < count ? std::optional(number) : std::nullopt;
}

InstructionReader::InstructionReader(const Statement& statement, Processor& processor)
    : statement_(statement), processor_(processor) {
  if (statement.locked) unsupported(statement.span, "the prefix 'lock' on this architecture");
}

void InstructionReader::refuse() const {
  unsupported(statement_.span, fmt::format("this form of '{}'", name()));
}

void InstructionReader::refuseName() const {
  unsupported(statement_.span, fmt::format("this '{}' instruction", name()));
}

void InstructionReader::takes(std::size_t least, std::size_t most) const {
  if (size() < least || size() > most) refuse();
}

const Argument& InstructionReader::argument(std::size_t i) const {
  if (i >= size()) refuse();
  return statement_.arguments[i];
}

MachineRegister InstructionReader::registerOf(const Argument& argument) {
  if (!isSingle(argument, Part::Kind::Word)) refuse();
  const auto found = processor_.findRegister(argument[0].word);
  if (!found) unsupported(argument[0].span, fmt::format("'{}' as a register", argument[0].word));
  return *found;
}

Value InstructionReader::numberAt(std::size_t i) const {
  if (!isNumberAt(i)) refuse();
  return argument(i)[0].number;
}

std::string InstructionReader::wordAt(std::size_t i) const {
  if (!isSingle(argument(i), Part::Kind::Word)) refuse();
  return lowered(argument(i)[0].word);
}

Operand InstructionReader::valueAt(std::size_t i, Type type) {
  const MachineRegister source = registerAt(i);
  const Type own = typeOfSize(source.bytes);
  if (type > own) refuse();
  if (type == Type::Int) return processor_.read({source.number, 4});
  return processor_.convert(processor_.read(source), own, type);
}

void InstructionReader::setAt(std::size_t i, Operand value, Type type, bool isSigned) {
  const MachineRegister target = registerAt(i);
  const Type own = typeOfSize(target.bytes);
  const Operand extended =
      isSigned ? processor_.convert(value, type, own) : processor_.zeroExtend(value, type, own);
  if (type == Type::Int && own == Type::Long) return processor_.writeBoth(target, extended, value);
  processor_.write(target, extended);
}

std::pair<MachineRegister, Operand> InstructionReader::displacedAt(std::size_t i) {
  const Argument& parts = argument(i);
  const bool displaced = parts.size() == 2 && parts[0].kind == Part::Kind::Number;
  const Part& inner = parts.back();
  if ((parts.size() != 1 && !displaced) || inner.kind != Part::Kind::Parentheses || inner.inner.size() != 1)
    refuse();
  const MachineRegister base = registerOf(inner.inner[0]);
  const Operand pointer = processor_.read(base);
  if (!displaced || parts[0].number == 0) return {base, pointer};
  return {base, processor_.compute(Op::Add, Type::Long, pointer, parts[0].number)};
}

}  // namespace jmm::litmus
