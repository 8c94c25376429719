#include "checker/solver/encoding/bits.hpp"

#include <algorithm>
#include <bit>

#include "core/result/errors.hpp"

namespace jmm::checker {
namespace {

constexpr std::size_t kAllBits = 64;

Bits extended(Bits bits, std::size_t width, bool withSign) {
  std::fill(bits.begin() + static_cast<std::ptrdiff_t>(width), bits.end(),
            withSign ? bits[width - 1] : kNever);
  return bits;
}

Bits wrapped(const Bits& bits, Type type) {
  switch (type) {
    case Type::Byte: return extended(bits, 8, true);
    case Type::Short: return extended(bits, 16, true);
    case Type::Char: return extended(bits, 16, false);
    case Type::Int: return extended(bits, 32, true);
    default: return bits;
  }
}

/// The bits up to and including the first that all higher ones repeat.
std::size_t widthOf(const Bits& bits) {
  std::size_t width = kAllBits;
  while (width > 1 && bits[width - 2] == bits.back()) --width;
  return width;
}

Bits inverted(Bits bits) {
  for (Lit& bit : bits) bit = ~bit;
  return bits;
}

Bits sum(Formula& formula, const Bits& a, const Bits& b, Lit carry = kNever) {
  const std::size_t width = std::min(std::max(widthOf(a), widthOf(b)) + 1, kAllBits);
  Bits result;
  for (std::size_t i = 0; i < width; ++i) {
    const Lit half = formula.differ(a[i], b[i]);
    result[i] = formula.differ(half, carry);
    carry = formula.either(formula.both(a[i], b[i]), formula.both(half, carry));
  }
  return extended(result, width, true);
}

Bits difference(Formula& formula, const Bits& a, const Bits& b) {
  return sum(formula, a, inverted(b), kAlways);
}

Bits negatedIf(Formula& formula, Lit condition, const Bits& bits) {
  return condition == kNever
             ? bits
             : selectBits(formula, condition, difference(formula, constantBits(0), bits), bits);
}

Lit less(Formula& formula, const Bits& a, const Bits& b, bool isSigned) {
  const std::size_t width = std::max(widthOf(a), widthOf(b));
  Lit result = kNever;
  for (std::size_t i = 0; i < width; ++i) {
    result = formula.select(formula.differ(a[i], b[i]), isSigned && i + 1 == width ? a[i] : b[i], result);
  }
  return result;
}

Bits shiftedLeft(const Bits& bits, std::size_t count) {
  Bits result = constantBits(0);
  std::copy(bits.begin(), bits.end() - static_cast<std::ptrdiff_t>(count),
            result.begin() + static_cast<std::ptrdiff_t>(count));
  return result;
}

Bits shifted(Formula& formula, Op op, Type type, Bits bits, const Bits& count) {
  const bool wide = type == Type::Long;
  if (op == Op::Ushr && !wide) bits = extended(bits, 32, false);
  for (std::size_t stage = 0; stage < (wide ? 6U : 5U); ++stage) {
    const std::size_t distance = std::size_t{1} << stage;
    Bits moved = shiftedLeft(bits, distance);
    for (std::size_t i = 0; op != Op::Shl && i < kAllBits; ++i) {
      moved[i] = i + distance < kAllBits ? bits[i + distance] : op == Op::Shr ? bits.back() : kNever;
    }
    bits = selectBits(formula, count[stage], moved, bits);
  }
  return bits;
}

Bits product(Formula& formula, Type type, const Bits& a, const Bits& b) {
  Bits result = constantBits(0);
  for (std::size_t i = 0; i < (type == Type::Long || type == Type::Reference ? kAllBits : 32); ++i) {
    if (b[i] == kNever) continue;
    result = wrapped(
        sum(formula, result, selectBits(formula, b[i], wrapped(shiftedLeft(a, i), type), constantBits(0))),
        type);
  }
  return result;
}

/// Long division of the magnitudes.
Bits quotientOrRemainder(Formula& formula, Op op, const Bits& a, const Bits& b) {
  const Bits dividend = negatedIf(formula, a.back(), a);
  const Bits divisor = negatedIf(formula, b.back(), b);
  Bits quotient = constantBits(0);
  Bits rest = constantBits(0);
  for (std::size_t i = widthOf(a); i-- > 0;) {
    rest = shiftedLeft(rest, 1);
    rest[0] = dividend[i];
    quotient[i] = ~less(formula, rest, divisor, false);
    rest = extended(selectBits(formula, quotient[i], difference(formula, rest, divisor), rest), widthOf(b),
                    false);
  }
  const Bits result = op == Op::Div ? negatedIf(formula, formula.differ(a.back(), b.back()), quotient)
                                    : negatedIf(formula, a.back(), rest);
  return selectBits(formula, equalBits(formula, b, constantBits(0)), constantBits(0), result);
}

Bits truth(Lit lit) {
  Bits bits = constantBits(0);
  bits[0] = lit;
  return bits;
}

template <class Combine>
Bits bitwise(const Bits& a, const Bits& b, const Combine& combine) {
  Bits result;
  std::transform(a.begin(), a.end(), b.begin(), result.begin(), combine);
  return result;
}

}  // namespace

Bits constantBits(Value value) {
  Bits bits;
  for (std::size_t i = 0; i < kAllBits; ++i)
    bits[i] = Lit::constant((static_cast<std::uint64_t>(value) >> i & 1U) != 0);
  return bits;
}

Bits freeBits(Formula& formula, Value low, Value high) {
  const auto magnitude = [](Value value) { return static_cast<std::uint64_t>(value < 0 ? ~value : value); };
  const std::size_t width =
      std::max<std::size_t>(std::bit_width(magnitude(low) | magnitude(high)) + (low < 0 ? 1 : 0), 1);
  Bits bits;
  for (std::size_t i = 0; i < width; ++i) bits[i] = formula.input();
  return extended(bits, width, low < 0);
}

Bits selectBits(Formula& formula, Lit condition, const Bits& ifTrue, const Bits& ifFalse) {
  return bitwise(ifTrue, ifFalse, [&](Lit a, Lit b) { return formula.select(condition, a, b); });
}

Lit equalBits(Formula& formula, const Bits& a, const Bits& b) {
  const Bits same = bitwise(a, b, [&](Lit x, Lit y) { return ~formula.differ(x, y); });
  return formula.all({same.begin(), same.end()});
}

Bits computeBits(Formula& formula, Op op, Type type, const Bits& a, const Bits& b) {
  if (op != Op::Copy && (isFloating(type) || op == Op::ToFloat || op == Op::ToDouble)) {
    throw LimitReached(
        "a floating-point operation has too many possible operands to list; make the test smaller");
  }
  switch (op) {
    case Op::Add: return wrapped(sum(formula, a, b), type);
    case Op::Sub: return wrapped(difference(formula, a, b), type);
    case Op::Mul:
      return widthOf(a) < widthOf(b) ? product(formula, type, b, a) : product(formula, type, a, b);
    case Op::Div:
    case Op::Rem: return wrapped(quotientOrRemainder(formula, op, a, b), type);
    case Op::And: return bitwise(a, b, [&](Lit x, Lit y) { return formula.both(x, y); });
    case Op::Or: return bitwise(a, b, [&](Lit x, Lit y) { return formula.either(x, y); });
    case Op::Xor: return bitwise(a, b, [&](Lit x, Lit y) { return formula.differ(x, y); });
    case Op::Shl:
    case Op::Ushr: return wrapped(shifted(formula, op, type, a, b), type);
    case Op::Shr: return shifted(formula, op, type, a, b);
    case Op::Min:
    case Op::MinUnsigned: return selectBits(formula, less(formula, a, b, op == Op::Min), a, b);
    case Op::Max:
    case Op::MaxUnsigned: return selectBits(formula, less(formula, a, b, op == Op::Max), b, a);
    case Op::Eq: return truth(equalBits(formula, a, b));
    case Op::Ne: return truth(~equalBits(formula, a, b));
    case Op::Lt: return truth(less(formula, a, b, true));
    case Op::Le: return truth(~less(formula, b, a, true));
    case Op::LtUnsigned: return truth(less(formula, a, b, false));
    case Op::ToByte: return wrapped(a, Type::Byte);
    case Op::ToShort: return wrapped(a, Type::Short);
    case Op::ToChar: return wrapped(a, Type::Char);
    case Op::ToInt: return wrapped(a, Type::Int);
    default: return a;
  }
}

}  // namespace jmm::checker
