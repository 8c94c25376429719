#pragma once

// The instructions that only compute. `s` points just above the operands, and the result replaces the first.

#include <cmath>
#include <limits>

#include "checker/vm/code.hpp"

namespace jmm::vm {

template <class Integer, class Real>
Slot truncated(Real value) {
  constexpr auto kLeast = std::numeric_limits<Integer>::min();
  if (std::isnan(value)) return 0;
  if (value <= static_cast<Real>(kLeast)) return kLeast;
  return value >= -static_cast<Real>(kLeast) ? std::numeric_limits<Integer>::max()
                                             : static_cast<Integer>(value);
}

template <class Number>
Slot compared(Number a, Number b, Slot unordered) {
  return a < b ? -1 : a > b ? 1 : a == b ? 0 : unordered;
}

inline Slot divided(Slot a, Slot b, bool remainder) {
  if (b == 0) throw JavaError{"java/lang/ArithmeticException", "/ by zero"};
  if (b == -1) return remainder ? 0 : static_cast<Slot>(0 - static_cast<std::uint64_t>(a));
  return remainder ? a % b : a / b;
}

[[gnu::always_inline]] inline void compute(Op op, Slot* s) {
  const auto u = [&](int at) { return static_cast<std::uint64_t>(s[at]); };
  const auto i = [&](int at) { return static_cast<std::int32_t>(s[at]); };
  const auto f = [&](int at) { return asFloat(s[at]); };
  const auto d = [&](int at) { return asDouble(s[at]); };
  const auto asInt = [](auto value) { return Slot{static_cast<std::int32_t>(value)}; };
  const auto asLong = [](std::uint64_t value) { return static_cast<Slot>(value); };
  switch (op) {
    case Op::IAdd: s[-2] = asInt(u(-2) + u(-1)); break;
    case Op::LAdd: s[-4] = asLong(u(-4) + u(-2)); break;
    case Op::FAdd: s[-2] = bitsOf(f(-2) + f(-1)); break;
    case Op::DAdd: s[-4] = bitsOf(d(-4) + d(-2)); break;
    case Op::ISub: s[-2] = asInt(u(-2) - u(-1)); break;
    case Op::LSub: s[-4] = asLong(u(-4) - u(-2)); break;
    case Op::FSub: s[-2] = bitsOf(f(-2) - f(-1)); break;
    case Op::DSub: s[-4] = bitsOf(d(-4) - d(-2)); break;
    case Op::IMul: s[-2] = asInt(u(-2) * u(-1)); break;
    case Op::LMul: s[-4] = asLong(u(-4) * u(-2)); break;
    case Op::FMul: s[-2] = bitsOf(f(-2) * f(-1)); break;
    case Op::DMul: s[-4] = bitsOf(d(-4) * d(-2)); break;
    case Op::IDiv: s[-2] = asInt(divided(s[-2], s[-1], false)); break;
    case Op::LDiv: s[-4] = divided(s[-4], s[-2], false); break;
    case Op::FDiv: s[-2] = bitsOf(f(-2) / f(-1)); break;
    case Op::DDiv: s[-4] = bitsOf(d(-4) / d(-2)); break;
    case Op::IRem: s[-2] = asInt(divided(s[-2], s[-1], true)); break;
    case Op::LRem: s[-4] = divided(s[-4], s[-2], true); break;
    case Op::FRem: s[-2] = bitsOf(std::fmod(f(-2), f(-1))); break;
    case Op::DRem: s[-4] = bitsOf(std::fmod(d(-4), d(-2))); break;
    case Op::INeg: s[-1] = asInt(0 - u(-1)); break;
    case Op::LNeg: s[-2] = asLong(0 - u(-2)); break;
    case Op::FNeg: s[-1] = bitsOf(-f(-1)); break;
    case Op::DNeg: s[-2] = bitsOf(-d(-2)); break;
    case Op::IShl: s[-2] = asInt(u(-2) << (s[-1] & 31)); break;
    case Op::LShl: s[-3] = asLong(u(-3) << (s[-1] & 63)); break;
    case Op::IShr: s[-2] = i(-2) >> (s[-1] & 31); break;
    case Op::LShr: s[-3] >>= s[-1] & 63; break;
    case Op::IUshr: s[-2] = asInt(static_cast<std::uint32_t>(s[-2]) >> (s[-1] & 31)); break;
    case Op::LUshr: s[-3] = asLong(u(-3) >> (s[-1] & 63)); break;
    case Op::IAnd: s[-2] &= s[-1]; break;
    case Op::LAnd: s[-4] &= s[-2]; break;
    case Op::IOr: s[-2] |= s[-1]; break;
    case Op::LOr: s[-4] |= s[-2]; break;
    case Op::IXor: s[-2] ^= s[-1]; break;
    case Op::LXor: s[-4] ^= s[-2]; break;
    case Op::I2F: s[-1] = bitsOf(static_cast<float>(i(-1))); break;
    case Op::I2D: s[-1] = bitsOf(static_cast<double>(i(-1))); break;
    case Op::L2I: s[-2] = i(-2); break;
    case Op::L2F: s[-2] = bitsOf(static_cast<float>(s[-2])); break;
    case Op::L2D: s[-2] = bitsOf(static_cast<double>(s[-2])); break;
    case Op::F2I: s[-1] = truncated<std::int32_t>(f(-1)); break;
    case Op::F2L: s[-1] = truncated<Slot>(f(-1)); break;
    case Op::F2D: s[-1] = bitsOf(static_cast<double>(f(-1))); break;
    case Op::D2I: s[-2] = truncated<std::int32_t>(d(-2)); break;
    case Op::D2L: s[-2] = truncated<Slot>(d(-2)); break;
    case Op::D2F: s[-2] = bitsOf(static_cast<float>(d(-2))); break;
    case Op::I2B: s[-1] = narrow('B', s[-1]); break;
    case Op::I2C: s[-1] = narrow('C', s[-1]); break;
    case Op::I2S: s[-1] = narrow('S', s[-1]); break;
    case Op::LCmp: s[-4] = compared(s[-4], s[-2], 0); break;
    case Op::FCmpL: s[-2] = compared(f(-2), f(-1), -1); break;
    case Op::FCmpG: s[-2] = compared(f(-2), f(-1), 1); break;
    case Op::DCmpL: s[-4] = compared(d(-4), d(-2), -1); break;
    case Op::DCmpG: s[-4] = compared(d(-4), d(-2), 1); break;
    default: break;
  }
}

}  // namespace jmm::vm
