#pragma once

// Runs the instructions of one thread. It never chooses a thread: it stops where the Memory or a wait says
// so.

#include "checker/vm/calls.hpp"

namespace jmm::vm {

enum class Stop : std::uint8_t {
  Switch,   ///< The step is over, and the thread's next one starts with the instruction that it is at.
  Ended,    ///< The thread has no frame left.
  Tired,    ///< It has used up its ticks, and can go on in the same step.
  Inspect,  ///< One instruction has run, or control has left the JDK while Runtime::inspectsProgram is set.
};

class Interpreter {
 public:
  explicit Interpreter(Runtime& runtime) : vm_(runtime), calls_(runtime) {}

  /// Runs the thread whose turn it is until Turn::ticks reaches `lastTick`, or it stops.
  Stop run(std::uint64_t lastTick);
  Stop runOneInstruction();

  [[nodiscard]] Calls& calls() { return calls_; }

 private:
  template <bool kSingle>
  Stop guarded(std::uint64_t lastTick);
  template <bool kSingle>
  Stop execute(std::uint64_t lastTick);

  // The slow halves of instructions. They return false if the thread must stop before this one.
  bool load(const Access& access, Slot& value);
  bool store(const Access& access, Slot value);
  /// The cell of an element, after the checks of an array instruction.
  [[nodiscard]] Cell elementAt(Op op, Slot array, Slot index) const;
  [[nodiscard]] Access accessTo(Ref array, Cell cell) const;
  [[nodiscard]] Ref ownerOf(const Field& field, Slot object) const;
  Ref makeArrays(const Class& type, std::span<const Slot> lengths);

  Runtime& vm_;
  Calls calls_;
};

}  // namespace jmm::vm
