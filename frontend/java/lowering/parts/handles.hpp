#pragma once

// VarHandles. Each is a constant object that knows its field or its array class.

#include "frontend/java/lowering/parts/arrays.hpp"
#include "frontend/java/lowering/parts/atomics.hpp"
#include "frontend/java/lowering/parts/boxes.hpp"
#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/classes.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Handles : ThreadPart {
 public:
  Handles(const ThreadPart& common, CallStack& stack, Objects& objects, Strings& strings, Exits& exits,
          Arrays& arrays, Boxes& boxes, Classes& classes, Atomics& atomics)
      : ThreadPart(common),
        stack_(stack),
        objects_(objects),
        strings_(strings),
        exits_(exits),
        arrays_(arrays),
        boxes_(boxes),
        classes_(classes),
        atomics_(atomics) {}

  /// Null if the user's class has no field of that name and type.
  Term fieldHandle(Term owner, Term name, Term type, bool isStatic);
  /// Null if the class is no array's.
  Term arrayHandle(Term arrayClass);
  /// The bits that jmmcheck.Updaters names.
  Term fieldTraits(Term owner, Term name);
  /// Runs a HandleAccess. `values` are the call's arguments, each still of its own static type.
  Term access(Term handle, const Node& node, const Terms& values);

 private:
  /// A field of the user's, or null. Throws NotSupported unless the class and the name are constants.
  Field* fieldNamed(Term owner, Term name);
  /// Checks the call against one handle's type, as the JVM's linkage does, and makes the access.
  Term accessThrough(const HeapObject& handle, const Node& node, const Terms& values);

  CallStack& stack_;
  Objects& objects_;
  Strings& strings_;
  Exits& exits_;
  Arrays& arrays_;
  Boxes& boxes_;
  Classes& classes_;
  Atomics& atomics_;
};

}  // namespace jmm::frontend
