#pragma once

// Strings are immutable, so their text is a property of the object and never touches memory. Where an
// execution decides part of it, that part is a register, and the string can be shown but not taken apart.

#include <string>

#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

/// A text of more parts than this is referred to, not copied.
constexpr std::size_t kMaxParts = 1000;

class Strings : ThreadPart {
 public:
  Strings(const ThreadPart& common, Objects& objects, Memory& memory)
      : ThreadPart(common), objects_(objects), memory_(memory) {}

  /// The one string that a literal with this text is.
  Term intern(const std::string& text);
  /// Throws LimitReached once the pass's strings are too large together.
  Term newString(Parts parts);
  /// Throws LimitReached for a text that is too long.
  void append(Parts& parts, Part part);
  /// Appends a primitive, by a java.util.Formatter specifier if there is one.
  void appendNumber(Parts& parts, Term value, Type type, const std::string& format = {});

  /// Throws NotSupported if an execution decides the text.
  const std::string& textOf(ObjectId id);
  Term length(Term string);
  /// String.equals; `b` may be any reference.
  Term equal(Term a, Term b);
  /// The position is within the bounds.
  Term charAt(Term string, Term position);

 private:
  /// Unknown if a part's length cannot be computed.
  Term textLength(const Parts& parts);

  Objects& objects_;
  Memory& memory_;
};

}  // namespace jmm::frontend
