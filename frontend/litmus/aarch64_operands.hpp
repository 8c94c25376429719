#pragma once

#include "frontend/litmus/processor.hpp"

namespace jmm::litmus {

/// One AArch64 instruction that is being translated, and the forms that its arguments take.
class ArmInstruction {
 public:
  /// An address, and what its base register becomes after the access.
  struct Location {
    Operand pointer;
    std::optional<std::pair<MachineRegister, Operand>> writeBack;
  };

  ArmInstruction(const Statement& statement, Processor& processor)
      : statement_(statement), processor_(processor) {}

  [[nodiscard]] std::string_view name() const { return statement_.name; }
  [[nodiscard]] std::size_t size() const { return statement_.arguments.size(); }
  Processor& processor() { return processor_; }

  /// Refuses another number of arguments.
  void takes(std::size_t least, std::size_t most) const;
  void takes(std::size_t count) const { takes(count, count); }
  [[nodiscard]] const Argument& argument(std::size_t i) const;

  MachineRegister registerAt(std::size_t i) { return registerOf(argument(i)); }
  [[nodiscard]] Value numberAt(std::size_t i) const;
  [[nodiscard]] std::string wordAt(std::size_t i) const;
  /// Int or Long, as the register is a W or an X.
  Type typeAt(std::size_t i) { return typeOfSize(registerAt(i).bytes); }
  /// The value of a register, as a `type`.
  Operand valueAt(std::size_t i, Type type);
  /// A register or a number with its optional shift or extension, which end the instruction.
  Operand shiftedAt(std::size_t i, Type type);
  /// "[X1,W2,SXTW]", "[X1,#4]!" or "[X1],#4", which end the instruction.
  Location locationAt(std::size_t i);
  void finish(const Location& location);

  /// Whether "eq", "lt" or the like holds of the flags; nothing for another word.
  std::optional<Operand> condition(std::string_view code);
  Operand shift(std::string_view kind, Type type, Operand value, Operand count);

  [[noreturn]] void refuse() const;

 private:
  MachineRegister registerOf(const Argument& argument);
  Operand shifted(const std::vector<Argument>& arguments, std::size_t i, Type type);

  const Statement& statement_;
  Processor& processor_;
};

/// Each translates the instruction and returns true if the mnemonic is one of its own.
bool executeArithmetic(ArmInstruction& instruction);
bool executeAccess(ArmInstruction& instruction);

/// Removes `text` from the front or the back of `word`, if it is there.
bool takePrefix(std::string_view& word, std::string_view text);
bool takeSuffix(std::string_view& word, std::string_view text);

}  // namespace jmm::litmus
