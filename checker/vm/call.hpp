#pragma once

// One call of a native, which has no frame: its arguments lie on its caller's stack.

#include <array>
#include <initializer_list>

#include "checker/vm/runtime.hpp"

namespace jmm::vm {

class Call {
 public:
  enum class End : std::uint8_t { Returns, Stops, Declines, Continues };

  Call(Runtime& runtime, Method& called, const Slot* slots)
      : vm(runtime), thread(*runtime.turn.thread), method(called), slots_(slots) {}

  // Arguments go by their slots: the receiver comes first, and a long or a double takes two.
  [[nodiscard]] Slot operator[](std::size_t slot) const { return slots_[slot]; }
  [[nodiscard]] Ref ref(std::size_t slot) const { return static_cast<Ref>(slots_[slot]); }
  [[nodiscard]] Ref object(std::size_t slot) const {
    if (slots_[slot] == 0) throwNull();
    return ref(slot);
  }
  [[nodiscard]] Class& type(std::size_t slot) const { return vm.objects.classIn(ref(slot)); }
  [[nodiscard]] std::string text(std::size_t slot) const { return vm.objects.textOf(ref(slot)); }

  // A native that does none of these returns 0.
  void returns(Slot value) { result = value; }
  void returns(bool value) { result = value ? 1 : 0; }
  void returns(Ref value) { result = value; }
  void returns(int value) { result = value; }
  /// Null gives null.
  void returns(Class* value) { result = value != nullptr ? vm.objects.mirrorOf(*value) : 0; }
  /// Ends the thread's step before this call, which must have had no effect that a second call would repeat.
  void stops() { end = End::Stops; }
  /// Lets the method's own bytecode run.
  void declines() { end = End::Declines; }
  /// Calls a static method with bytecode instead, whose result is this call's.
  void continuesIn(Method& target, std::initializer_list<Slot> slots) {
    end = End::Continues;
    next = &target;
    std::ranges::copy(slots, nextSlots.begin());
  }
  /// Stops unless this call heads its step, and says so.
  bool needsOwnStep() {
    if (vm.turn.atHead() || thread.top().isOneStep) return false;
    stops();
    return true;
  }
  /// The nearest frame whose class `skips` does not accept, or null.
  template <class Skips>
  [[nodiscard]] const Frame* caller(Skips skips) const {
    for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend(); ++frame) {
      if (!skips(*frame->method->holder)) return &*frame;
    }
    return nullptr;
  }
  /// Whether code outside the JDK made this call, by way of classes whose names start with `wrappers` at
  /// most.
  [[nodiscard]] bool isByProgram(std::string_view wrappers) const {
    const Frame* frame = caller([&](const Class& one) {
      return one.origin == Origin::Jdk &&
             (one.isHidden || one.name.starts_with(wrappers) || one.name.ends_with("/Unsafe") ||
              one.name == "java/util/concurrent/TimeUnit");
    });
    return frame != nullptr && frame->method->holder->origin != Origin::Jdk;
  }

  Runtime& vm;
  Thread& thread;
  Method& method;

  End end = End::Returns;
  Slot result = 0;
  /// The result, or that of the bytecode that it declines to, depends on the clock or on a wide draw.
  bool isTainted = false;
  Method* next = nullptr;
  std::array<Slot, 6> nextSlots;

 private:
  const Slot* slots_;
};

}  // namespace jmm::vm
