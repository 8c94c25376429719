#pragma once

// The reads, writes and updates that Unsafe and VarHandle have in common.

#include <optional>

#include "checker/vm/call.hpp"

namespace jmm::vm {

struct Atomic {
  enum class Kind : std::uint8_t { Get, Set, Cas, WeakCas, Exchange, Swap, Add, Or, And, Xor };

  Kind kind = Kind::Get;
  Mode mode = Mode::Plain;
  char type = 0;  ///< For Unsafe, whose methods' names have it.

  /// From a name such as "getAndAddIntRelease" or "compareAndSet". Nothing if it is none of these.
  static std::optional<Atomic> parse(std::string_view name);
  [[nodiscard]] std::int32_t pack() const {
    return static_cast<std::int32_t>(kind) | static_cast<std::int32_t>(mode) << 8 | type << 16;
  }
  static Atomic unpack(std::int32_t bits) {
    return {static_cast<Kind>(bits & 0xFF), static_cast<Mode>(bits >> 8 & 0xFF),
            static_cast<char>(bits >> 16)};
  }
  [[nodiscard]] std::size_t operands() const {
    return kind == Kind::Get ? 0 : kind >= Kind::Cas && kind <= Kind::Exchange ? 2 : 1;
  }
};

/// A value of `type` that starts `skip` bytes into a cell. In an array of a narrower type it spans several.
struct Place {
  Access access;
  char type = 0;
  std::size_t skip = 0;
  bool isAligned = false;
  bool isBigEndian = false;
};

std::size_t bytesIn(char type);
/// At a byte offset from the first element.
bool fitsInArray(const Heap& heap, Ref array, Slot offset, char type);
/// The same, and throws IndexOutOfBoundsException.
Place placeInArray(const Heap& heap, Ref array, Slot offset, char type);

/// Sets the call's result, or stops it.
void perform(Call& call, Atomic atomic, Place place, Slot first, Slot second);

}  // namespace jmm::vm
