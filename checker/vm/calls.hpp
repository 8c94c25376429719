#pragma once

// How frames come and go: calls, returns, exceptions and the detour that initialises a class.

#include "checker/vm/runtime.hpp"

namespace jmm::vm {

class Calls {
 public:
  /// In Frame::tainted: the frame's result is.
  static constexpr std::uint64_t kTaintedResult = std::uint64_t{1} << 63;
  static constexpr std::uint64_t taintOf(std::size_t slot) {
    return std::uint64_t{1} << std::min<std::size_t>(slot, 62);
  }

  enum class Next : std::uint8_t { Proceed, OtherFrame, Stop };

  explicit Calls(Runtime& runtime);

  /// Gives a thread with no frame its first. The method is static.
  void start(Thread& thread, Method& method, std::span<const Slot> arguments);
  /// The arguments are the top of the running frame's stack. Proceed means that a native has left its result
  /// there.
  Next invoke(Method& method);
  /// False if the thread must stop first.
  bool leave(bool hasResult);
  /// Before a use of a class that is not `isReady`.
  Next initialise(Class& type);
  void raise(const JavaError& error);
  /// Goes to the nearest handler. With none, the thread ends, and `escaped` has the exception.
  void unwind(Ref exception);

  Ref escaped = 0;
  Slot lastResult = 0;  ///< Of a thread's first frame.

 private:
  void push(Thread& thread, Method& method, std::uint32_t base);
  void detour(Method& method, Slot argument);
  void pop(Thread& thread);
  [[nodiscard]] const classfile::Handler* handlerFor(const Frame& frame, const Class& thrown) const;

  Runtime& vm_;
  const Class& throwable_;
};

}  // namespace jmm::vm
