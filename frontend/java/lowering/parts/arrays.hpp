#pragma once

// Making, indexing and copying arrays, with the checks that the JVM makes.

#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Arrays : ThreadPart {
 public:
  Arrays(const ThreadPart& common, CallStack& stack, Objects& objects, Memory& memory, Strings& strings,
         Exits& exits)
      : ThreadPart(common),
        stack_(stack),
        objects_(objects),
        memory_(memory),
        strings_(strings),
        exits_(exits) {}

  /// One whose length an execution decides gets a bounded room, and a Cut beyond it.
  Term newArray(Class* type, Term length);
  /// An array of arrays, with the lengths from `next` on.
  Term newArrays(const JavaType& type, const Terms& lengths, std::size_t next);
  Term arrayOf(Class* type, const Terms& elements);
  /// Checks the index. The array is not null.
  Place elementPlace(Term array, Term index);
  /// A plain store that checks the class of the value.
  void storeElement(const Place& place, Term value);
  /// Object.clone, for a reference that can be only one array or object.
  Term cloneOf(Term reference);

 private:
  CallStack& stack_;
  Objects& objects_;
  Memory& memory_;
  Strings& strings_;
  Exits& exits_;
};

}  // namespace jmm::frontend
