#pragma once

#include "core/program/program.hpp"

namespace jmm::litmus {

/// Appends instructions to a thread or to the epilogue. Each result gets a register of its own. An
/// operation is folded only if all its operands are constants, so dependencies stay syntactic.
class Emitter {
 public:
  Emitter(Program& program, Code& code) : program_(program), code_(code) {}

  void moveTo(const Span& span) { span_ = span; }
  [[nodiscard]] const Span& span() const { return span_; }
  [[nodiscard]] std::size_t size() const { return code_.size(); }

  Register fresh() { return static_cast<Register>(program_.registerCount++); }
  void add(Action action) { code_.push_back({std::move(action), span_, std::nullopt}); }

  Operand compute(Op op, Type type, Operand left, Operand right = Value{0});
  Operand select(Operand condition, Operand ifTrue, Operand ifFalse, bool pick = false);
  Operand negation(Operand truth) { return compute(Op::Eq, Type::Int, truth, Value{0}); }
  Register inRegister(Operand operand, Type type);

  /// A value of the signed integer type `from` as one of `to`: its low bytes, or its sign extended.
  Operand convert(Operand value, Type from, Type to);
  /// The same, but extended with zeros. `to` is no narrower than `from`.
  Operand zeroExtend(Operand value, Type from, Type to);

 private:
  Program& program_;
  Code& code_;
  Span span_;
};

/// Drops the computations whose results nothing uses, such as the flags that no branch reads.
void removeDeadCode(Program& program);

}  // namespace jmm::litmus
