#pragma once

// Calls are inlined. A virtual call branches over the methods that the receiver's candidates have.
//
// Arguments begin with the receiver, if there is one.

#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/classes.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/interpreter.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

/// Where a call that is a condition goes if its value is `when`.
struct Fork {
  Junction* junction;
  bool when;
};

class Calls : ThreadPart {
 public:
  Calls(const ThreadPart& common, Interpreter& interpreter, CallStack& stack, Objects& objects,
        Memory& memory, Exits& exits, Classes& classes)
      : ThreadPart(common),
        interpreter_(interpreter),
        stack_(stack),
        objects_(objects),
        memory_(memory),
        exits_(exits),
        classes_(classes) {}

  /// Calls this very method, after initialising the class of a static one.
  Term invoke(Method* method, const Terms& arguments);
  /// Checks the receiver and dispatches on it.
  Term invokeVirtual(Method* method, const Terms& arguments);
  /// The first method of that name in a library class.
  Term callLibrary(const char* className, const char* name, const Terms& arguments);
  /// A new object, by a constructor without parameters.
  Term construct(Class* declared, Method* constructor);
  /// The values of a thread block's outermost locals at its end.
  Terms runBlock(Method* block);

  /// Checks the receiver, and calls the method or, if `isVirtual`, the one that overrides it.
  Term dispatch(Method* method, Terms arguments, bool isVirtual, const Fork* fork);
  /// Lowers the body in the present context, or cuts a recursion. `fork` may be null.
  Term inlineBody(Method* method, const Terms& arguments, const Fork* fork, Terms* finalLocals = nullptr);

 private:
  /// Makes the receiver a constant, and for a string the other references from `next` on too.
  Term pinned(Method* method, Terms arguments, std::size_t next, const Fork* fork);

  Interpreter& interpreter_;
  CallStack& stack_;
  Objects& objects_;
  Memory& memory_;
  Exits& exits_;
  Classes& classes_;
};

}  // namespace jmm::frontend
