#pragma once

// The machine's words, and the ways in which its instructions fail.

#include <bit>
#include <compare>
#include <cstdint>
#include <string>

namespace jmm::vm {

/// Every value has one form: byte, short and int are sign-extended, char and boolean zero-extended, a float
/// is its 32 bits sign-extended, and a double its 64 bits.
using Slot = std::int64_t;
/// A place in the heap.
using Cell = std::uint32_t;
/// An object's first cell, or 0 for null.
using Ref = std::uint32_t;
/// A field, or the elements of the arrays that one place in the code makes. Two may share a number.
using Variable = std::uint32_t;
constexpr Variable kVariables = 1 << 16;

inline Slot bitsOf(float value) { return std::bit_cast<std::int32_t>(value); }
inline Slot bitsOf(double value) { return std::bit_cast<Slot>(value); }
inline float asFloat(Slot slot) { return std::bit_cast<float>(static_cast<std::int32_t>(slot)); }
inline double asDouble(Slot slot) { return std::bit_cast<double>(slot); }

// A type is the first letter of its descriptor.
constexpr bool isReference(char type) { return type == 'L' || type == '['; }
constexpr bool isWide(char type) { return type == 'J' || type == 'D'; }
constexpr int slotsOf(char type) { return type == 'V' ? 0 : isWide(type) ? 2 : 1; }

constexpr Slot narrow(char type, Slot value) {
  switch (type) {
    case 'Z': return value & 1;
    case 'B': return static_cast<std::int8_t>(value);
    case 'C': return static_cast<std::uint16_t>(value);
    case 'S': return static_cast<std::int16_t>(value);
    case 'I':
    case 'F': return static_cast<std::int32_t>(value);
    default: return value;
  }
}

// The clocks start at values that no program holds by chance, so a long near one of them is a reading or a
// deadline. States are compared with those taken relative to the present.
constexpr Slot kFirstMillis = 0x1A3'5C00'0000;
constexpr Slot kFirstNanos = 0x2B5A'0000'0000'0000;
constexpr Slot kNanosInMilli = 1'000'000;

constexpr bool isNear(Slot value, Slot centre, int bits) {
  return (static_cast<std::uint64_t>(value) - centre + (std::uint64_t{1} << bits)) >> (bits + 1) == 0;
}
constexpr bool isMillisStamp(Slot value) { return isNear(value, kFirstMillis, 30); }
constexpr bool isStamp(Slot value) { return isMillisStamp(value) || isNear(value, kFirstNanos, 50); }

constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 31) * 0x9E37'79B9'7F4A'7C15;
  return bits ^ bits >> 29;
}

struct Method;

/// A line of a method.
struct Site {
  const Method* method = nullptr;
  int line = 0;

  bool operator==(const Site&) const = default;
  auto operator<=>(const Site&) const = default;
};

/// Thrown inside the machine, and then in the checked program.
struct JavaError {
  const char* type;  ///< An internal name.
  std::string message;
};

[[noreturn]] inline void throwNull() { throw JavaError{"java/lang/NullPointerException", ""}; }

/// The checked program reached something that the machine does not run. The machine adds where.
struct Unsupported {
  std::string what;
};

/// The checked program cannot be run as it is: a class is missing, or its code is not type-safe.
struct Unlinkable {
  std::string why;
  Site site;  ///< If it is not where the running thread is.
};

}  // namespace jmm::vm
