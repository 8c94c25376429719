#pragma once

#include "frontend/litmus/instruction_reader.hpp"

namespace jmm::litmus {

/// One AArch64 instruction that is being translated, and the forms that its arguments take.
class ArmInstruction : public InstructionReader {
 public:
  /// An address, and what its base register becomes after the access.
  struct Location {
    Operand pointer;
    std::optional<std::pair<MachineRegister, Operand>> writeBack;
  };

  using InstructionReader::InstructionReader;

  /// Int or Long, as the register is a W or an X.
  Type typeAt(std::size_t i) { return typeOfSize(registerAt(i).bytes); }
  /// A register or a number with its optional shift or extension, which end the instruction.
  Operand shiftedAt(std::size_t i, Type type);
  /// "[X1,W2,SXTW]", "[X1,#4]!" or "[X1],#4", which end the instruction.
  Location locationAt(std::size_t i);
  void finish(const Location& location);

  /// Whether "eq", "lt" or the like holds of the flags; nothing for another word.
  std::optional<Operand> condition(std::string_view code);
  Operand shift(std::string_view kind, Type type, Operand value, Operand count);

 private:
  Operand shifted(const std::vector<Argument>& arguments, std::size_t i, Type type);
};

/// Each translates the instruction and returns true if the mnemonic is one of its own.
bool executeArithmetic(ArmInstruction& instruction);
bool executeAccess(ArmInstruction& instruction);

}  // namespace jmm::litmus
