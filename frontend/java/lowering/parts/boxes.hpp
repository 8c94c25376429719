#pragma once

// Boxing and the other conversions. A box of a value that only the execution decides is an object of its own
// here, although Java shares it if the value is small. Comparing and locking make up for that.

#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Boxes : ThreadPart {
 public:
  Boxes(const ThreadPart& common, Objects& objects, Memory& memory, Exits& exits)
      : ThreadPart(common), objects_(objects), memory_(memory), exits_(exits) {}

  /// As valueOf does.
  Term box(Term value, Type type);
  /// Checks for null and for the class.
  Term unbox(Term reference, Type type);
  /// Any conversion or cast that the typer allows.
  Term convert(Term value, const JavaType& from, const JavaType& to);
  /// Whether it is such a box, of a value that the execution decides.
  [[nodiscard]] bool isComputed(ObjectId id);
  /// Java's `==`.
  Term sameReference(Term a, Term b);
  /// The object whose monitor Java would use.
  Term canonical(Term reference);

 private:
  /// Whether valueOf gives every caller the same box for this value.
  Term isCached(Term value, Type type);

  Objects& objects_;
  Memory& memory_;
  Exits& exits_;
};

}  // namespace jmm::frontend
