#pragma once

// What lowering knows about a value.

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "core/program/instruction.hpp"

namespace jmm::frontend {

/// An object of the Heap; 0 is null. The Program's own numbers are given out last.
using ObjectId = std::uint32_t;
using HeapCellId = std::uint32_t;
/// Sorted.
using ObjectSet = std::vector<ObjectId>;

struct Term {
  enum class Kind : std::uint8_t {
    Undefined,
    Constant,  ///< A primitive, or null.
    Object,
    Register,  ///< Assigned at most once on any path through a round.
    /// The length of a string that cannot be computed, or is not until something asks for it.
    Unknown,
  };

  Kind kind = Kind::Undefined;
  Value value = 0;

  static Term constant(Value bits) { return {Kind::Constant, bits}; }
  static Term boolean(bool holds) { return constant(holds ? 1 : 0); }
  static Term object(ObjectId id) { return {id == 0 ? Kind::Constant : Kind::Object, id}; }
  static Term unknown() { return {Kind::Unknown}; }

  [[nodiscard]] bool isDefined() const { return kind != Kind::Undefined; }
  [[nodiscard]] bool isFixed() const { return kind == Kind::Constant || kind == Kind::Object; }
  [[nodiscard]] bool isRegister() const { return kind == Kind::Register; }
  [[nodiscard]] bool isUnknown() const { return kind == Kind::Unknown; }
  [[nodiscard]] bool is(Value bits) const { return kind == Kind::Constant && value == bits; }
  [[nodiscard]] ObjectId id() const { return static_cast<ObjectId>(value); }
  [[nodiscard]] Register asRegister() const { return static_cast<Register>(value); }

  bool operator==(const Term&) const = default;
};

/// Until a Program is assembled, an operand names an object as a register with this bit set.
constexpr std::uint32_t kObjectBit = 1U << 31;

/// A Piece whose source may still be a constant object.
struct Part {
  std::string literal;
  Term term;
  Type type = Type::Int;
  std::string format;
};

using Parts = std::vector<Part>;

template <class T>
bool contains(const std::vector<T>& sorted, const T& member) {
  return std::binary_search(sorted.begin(), sorted.end(), member);
}

template <class T>
std::vector<T> unionOf(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> result;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

template <class T>
std::vector<T> intersectionOf(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> result;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

template <class T>
std::vector<T> differenceOf(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> result;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

/// A step of a 64-bit hash (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t more) {
  std::uint64_t x = (seed ^ (seed >> 29)) * 0x9E3779B97F4A7C15U + more + 1;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31);
}

inline std::uint64_t mix(std::uint64_t seed, const void* more) {
  return mix(seed, static_cast<std::uint64_t>(std::hash<const void*>()(more)));
}

}  // namespace jmm::frontend
