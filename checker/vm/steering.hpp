#pragma once

// Finds out whether the clock or a wide random draw decides a branch of the user's, or a divisor, an index or
// the object to work on. The search tries only a few of their values, so it then proves nothing.
//
// Such values are *tainted*. Outside the JDK each slot has a bit and each variable a mark. A call into the
// JDK is opaque: its result and its receiver's contents are tainted if an argument is, or if it read the
// clock itself, unless it only sleeps, waits or prints.

#include <vector>

#include "checker/vm/interpreter.hpp"

namespace jmm::vm {

/// Marks an object that can hold a value for later.
void taintContents(Runtime& vm, Ref object);

class Steering {
 public:
  explicit Steering(Runtime& runtime) : vm_(runtime), variables_(kVariables) {}

  /// Runs one instruction of a method outside the JDK.
  Stop step(Interpreter& interpreter);
  [[nodiscard]] std::size_t taintedVariables() const { return tainted_; }

 private:
  /// What an instruction is about to take off the stack.
  struct Operands {
    std::size_t first = 0;
    std::uint64_t bits = 0;  ///< Counting from `first`.
    bool hasTaintedObject = false;
    Slot deepest = 0;
    std::vector<Ref> taintedReferences;
  };

  [[nodiscard]] Operands operandsOf(const Frame& frame) const;
  void taintParameters(Frame& frame) const;
  void noteSteering(const Frame& frame, const Instruction& done);
  void afterCall(std::size_t depth, const Instruction& call, const Operands& operands);
  /// Returns the bits of what it pushed.
  std::uint64_t afterOther(Frame& frame, const Instruction& done, const Operands& operands);

  Runtime& vm_;
  std::vector<bool> variables_;
  std::size_t tainted_ = 0;
};

}  // namespace jmm::vm
