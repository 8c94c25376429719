#pragma once

// Java's arithmetic on 64-bit words. It needs the standard library alone, so that a native harness
// can carry it as text.
//
// Every value has one form: byte, short and int are sign-extended, char and boolean zero-extended,
// a float is its 32 bits sign-extended, a double its 64 bits, and a reference is the number of its
// object's first cell, with 0 for null.

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace jmm {

using Value = std::int64_t;

enum class Type : std::uint8_t { Boolean, Byte, Short, Char, Int, Long, Float, Double, Reference };

/// An operation works at the Type of its operands and wraps to it. Comparisons give 0 or 1.
enum class Op : std::uint8_t {
  Copy,
  Add,
  Sub,
  Mul,
  Div,  ///< By integer zero it gives 0, as does Rem; a front end branches to the exception first.
  Rem,
  And,
  Or,
  Xor,
  Shl,  ///< Shifts use the low 5 bits of the count, or 6 at Long.
  Shr,
  Ushr,
  Min,  ///< The four extrema are for integers.
  Max,
  MinUnsigned,
  MaxUnsigned,
  Eq,
  Ne,
  Lt,
  Le,
  LtUnsigned,
  ToByte,  ///< The casts take one operand.
  ToShort,
  ToChar,
  ToInt,
  ToLong,
  ToFloat,
  ToDouble,
};

constexpr bool isFloating(Type type) { return type == Type::Float || type == Type::Double; }
constexpr bool isWide(Type type) { return type == Type::Long || type == Type::Double; }
constexpr bool isComparison(Op op) { return op >= Op::Eq && op <= Op::LtUnsigned; }
constexpr bool isUnary(Op op) { return op == Op::Copy || op >= Op::ToByte; }

constexpr Value fromFloat(float value) { return std::bit_cast<std::int32_t>(value); }
constexpr Value fromDouble(double value) { return std::bit_cast<Value>(value); }
constexpr float asFloat(Value value) { return std::bit_cast<float>(static_cast<std::int32_t>(value)); }
constexpr double asDouble(Value value) { return std::bit_cast<double>(value); }

/// The low bits of `bits` in the one form of `type`.
constexpr Value wrap(Type type, std::uint64_t bits) {
  switch (type) {
    case Type::Byte: return static_cast<std::int8_t>(bits);
    case Type::Short: return static_cast<std::int16_t>(bits);
    case Type::Char: return static_cast<std::uint16_t>(bits);
    case Type::Int:
    case Type::Float: return static_cast<std::int32_t>(bits);
    default: return static_cast<Value>(bits);
  }
}

namespace arithmetic {

/// JLS 5.1.3: NaN gives 0 and the rest saturate.
template <class Integer>
constexpr Value saturate(double x) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(x)) return 0;
  if (x <= static_cast<double>(Limits::min())) return Limits::min();
  if (x >= static_cast<double>(Limits::max())) return Limits::max();
  return static_cast<Integer>(x);
}

/// Chips differ in the NaN that they produce, so every result uses Java's canonical one.
template <class Real>
constexpr Value bitsOf(Real x) {
  if (std::isnan(x)) x = std::numeric_limits<Real>::quiet_NaN();
  if constexpr (std::is_same_v<Real, float>) {
    return fromFloat(x);
  } else {
    return fromDouble(x);
  }
}

template <class Real>
inline Value floating(Op op, Real a, Real b) {
  switch (op) {
    case Op::Add: return bitsOf<Real>(a + b);
    case Op::Sub: return bitsOf<Real>(a - b);
    case Op::Mul: return bitsOf<Real>(a * b);
    case Op::Div: return bitsOf<Real>(a / b);
    case Op::Rem: return bitsOf<Real>(std::fmod(a, b));
    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::ToByte: return wrap(Type::Byte, saturate<std::int32_t>(a));
    case Op::ToShort: return wrap(Type::Short, saturate<std::int32_t>(a));
    case Op::ToChar: return wrap(Type::Char, saturate<std::int32_t>(a));
    case Op::ToInt: return saturate<std::int32_t>(a);
    case Op::ToLong: return saturate<std::int64_t>(a);
    case Op::ToFloat: return bitsOf(static_cast<float>(a));
    default: return bitsOf(static_cast<double>(a));
  }
}

constexpr Value integral(Op op, Type type, Value a, Value b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  const bool wide = type == Type::Long;
  const unsigned count = y & (wide ? 63U : 31U);
  switch (op) {
    case Op::Copy: return a;
    case Op::Add: return wrap(type, x + y);
    case Op::Sub: return wrap(type, x - y);
    case Op::Mul: return wrap(type, x * y);
    case Op::Div: return b == 0 ? 0 : wrap(type, b == -1 ? 0 - x : a / b);
    case Op::Rem: return b == 0 || b == -1 ? 0 : a % b;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Shl: return wrap(type, x << count);
    case Op::Shr: return a >> count;
    case Op::Ushr: return wrap(type, (wide ? x : x & 0xFFFFFFFFU) >> count);
    case Op::Min: return a < b ? a : b;
    case Op::Max: return a < b ? b : a;
    case Op::MinUnsigned: return x < y ? a : b;
    case Op::MaxUnsigned: return x < y ? b : a;
    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::LtUnsigned: return x < y;
    case Op::ToByte: return wrap(Type::Byte, x);
    case Op::ToShort: return wrap(Type::Short, x);
    case Op::ToChar: return wrap(Type::Char, x);
    case Op::ToInt: return wrap(Type::Int, x);
    case Op::ToLong: return a;
    case Op::ToFloat: return fromFloat(static_cast<float>(a));
    case Op::ToDouble: return fromDouble(static_cast<double>(a));
  }
  return 0;
}

}  // namespace arithmetic

/// `a op b` at `type`. To work on the bits of a float or a double, use Int or Long.
inline Value evaluate(Op op, Type type, Value a, Value b = 0) {
  if (op == Op::Copy) return a;
  if (type == Type::Float) return arithmetic::floating(op, asFloat(a), asFloat(b));
  if (type == Type::Double) return arithmetic::floating(op, asDouble(a), asDouble(b));
  return arithmetic::integral(op, type, a, b);
}

}  // namespace jmm
