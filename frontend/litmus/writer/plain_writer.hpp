#pragma once

// What RISC-V and POWER have in common as herd7 reads them: instructions on three registers, which never
// wrap, and neither a comparison that gives a value nor a choice without a branch. A branch would order all
// later writes, so both are computed with arithmetic.

#include "frontend/litmus/writer/thread_writer.hpp"

namespace jmm::litmus {

class PlainWriter : public ThreadWriter {
 public:
  using ThreadWriter::ThreadWriter;

 protected:
  /// A register that holds the operand; for a small constant, the scratch register of `purpose`.
  std::string held(Operand operand, char purpose);
  std::string spare(char purpose) { return nameOf(scratch(purpose)); }
  /// A register that is 0 and depends on those of the two that are registers, if any is.
  std::optional<std::string> zeroFrom(Operand first, Operand second);

  /// Empty if herd7 has no such instruction.
  [[nodiscard]] virtual std::string_view mnemonicOf(Op op) const = 0;
  /// Whether `less` works on these values.
  [[nodiscard]] virtual bool canCompare(const ValueSet& left, const ValueSet& right) const = 0;
  /// Sets `target`, which is neither of the others, to 1 or 0.
  virtual void less(const std::string& target, const std::string& left, const std::string& right) = 0;
  /// Jumps if the comparison of two registers is `outcome`. `op` is Eq or Lt.
  virtual void branchOn(Op op, const std::string& left, const std::string& right, bool outcome,
                        const std::string& label) = 0;

 private:
  void operate(Op op, const std::string& target, const std::string& left, const std::string& right);
  /// Leaves 1 or 0 in the scratch register 'c'.
  std::string compare(Op op, Operand left, Operand right);

  void move(Register target, Operand value) final;
  void compute(const Compute& it) final;
  void select(const Select& it) final;
  void fence(FenceKind kind) final;
  void branch(Op op, Operand left, Operand right, bool outcome, const std::string& label) final;
  void branchUnlessAt(const Address& address, CellId cell, const std::string& label) final;
};

}  // namespace jmm::litmus
