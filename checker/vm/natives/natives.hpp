#pragma once

// What the machine does in place of the JDK's native methods, and of a few others that it summarises.

#include <vector>

#include "checker/vm/call.hpp"

namespace jmm::vm {

/// For a method that the machine does not run.
inline void refuse(Call& call) { throw Unsupported{call.method.describe()}; }

struct Binding {
  /// "java/lang/Object.wait", and if overloads are to be told apart, the start of a descriptor: "...wait(J".
  std::string_view method;
  Native native;
};
using Bindings = std::vector<Binding>;

/// Sets the native of a method of the JDK, if it has one.
void bindNative(Method& method);
/// For a method of the JDK; see pools.cpp.
Grouping groupingOf(const Method& method);
/// Whether it takes, queues for or gives up a read-write lock, and may do so in one step.
bool isLockStep(const Method& method);
/// For a method that stands for one call of a VarHandle's access method.
void bindVarHandleAccess(Method& method);
/// Sets the native if it is one of Unsafe's reads, writes and updates.
void bindUnsafeAccess(Method& method);
/// Sets a native that refuses the call, if it would let the JDK's code make or look into a method handle.
void bindMethodHandleUse(Method& method);

/// The program asks for the host. Returns only within the initialiser of a library's or the JDK's class,
/// which is then to find nothing there.
void probeHost(Call& call, const std::string& what);
/// The same for a native method of the JDK that serves the host. It throws UnsatisfiedLinkError, which only a
/// library's initialiser is ready for.
void reachHost(Call& call);
/// The user's line in the stack trace of an exception, else its first.
Site originOf(const Runtime& vm, Ref exception);
/// The thread of a Thread object that is alive, or null.
Thread* liveThreadOf(Runtime& vm, Ref object);
/// Makes a new thread alive, as Thread.start does.
void attachThread(Runtime& vm, Thread& thread, Ref object);

inline void doNothing(Call& /*call*/) {}
inline void returnTrue(Call& call) { call.returns(true); }
inline void returnFirst(Call& call) { call.returns(call[0]); }

Bindings arrayNatives();
Bindings classNatives();
Bindings clockNatives();
Bindings hostNatives();
Bindings loaderNatives();
Bindings lockNatives();
Bindings mathNatives();
Bindings methodHandleNatives();
Bindings objectNatives();
Bindings poolNatives();
Bindings randomNatives();
Bindings systemNatives();
Bindings threadNatives();
Bindings throwableNatives();
Bindings unsafeNatives();
Bindings varHandleNatives();
Bindings vmNatives();

}  // namespace jmm::vm
