#pragma once

#include "frontend/litmus/processor.hpp"

namespace jmm::litmus {

/// One instruction that is being translated, and the forms of argument that load-store machines share.
/// Whatever has another form than the one asked for is refused.
class InstructionReader {
 public:
  InstructionReader(const Statement& statement, Processor& processor);

  [[nodiscard]] std::string_view name() const { return statement_.name; }
  [[nodiscard]] std::size_t size() const { return statement_.arguments.size(); }
  Processor& processor() { return processor_; }

  /// Refuses another number of arguments.
  void takes(std::size_t least, std::size_t most) const;
  void takes(std::size_t count) const { takes(count, count); }
  [[nodiscard]] const Argument& argument(std::size_t i) const;

  [[nodiscard]] bool isNumberAt(std::size_t i) const { return isSingle(argument(i), Part::Kind::Number); }
  MachineRegister registerAt(std::size_t i) { return registerOf(argument(i)); }
  [[nodiscard]] Value numberAt(std::size_t i) const;
  [[nodiscard]] std::string wordAt(std::size_t i) const;
  /// The value of a register, as a `type`.
  Operand valueAt(std::size_t i, Type type);
  /// Sets a register to a value of `type`, which is extended with its sign or with zeros.
  void setAt(std::size_t i, Operand value, Type type, bool isSigned = true);

  /// "8(r1)" or "(r1)", as the base register and the address.
  std::pair<MachineRegister, Operand> displacedAt(std::size_t i);

  [[noreturn]] void refuse() const;
  /// For a mnemonic that is not known.
  [[noreturn]] void refuseName() const;

 protected:
  static bool isSingle(const Argument& argument, Part::Kind kind) {
    return argument.size() == 1 && argument[0].kind == kind;
  }
  MachineRegister registerOf(const Argument& argument);

  const Statement& statement_;
  Processor& processor_;
};

/// Removes `text` from the front or the back of `word`, if it is there.
bool takePrefix(std::string_view& word, std::string_view text);
bool takeSuffix(std::string_view& word, std::string_view text);

/// The number that follows `prefix` in a register's name, if it is below `count`.
std::optional<std::size_t> numberAfter(std::string_view name, std::string_view prefix, std::size_t count);

/// What a table of pairs has for a name, or null.
template <class Table>
auto lookUp(const Table& table, std::string_view name) -> const decltype(table[0].second)* {
  for (const auto& entry : table) {
    if (entry.first == name) return &entry.second;
  }
  return nullptr;
}

}  // namespace jmm::litmus
