#pragma once

// Java's integer arithmetic as circuits, for values with too many possibilities to list. The solver
// then sees Booleans alone, and the bits that a range fixes fold away.

#include <array>

#include "checker/solver/smt/formula.hpp"
#include "core/program/arithmetic.hpp"

namespace jmm::checker {

/// A Value in its one form, lowest bit first.
using Bits = std::array<Lit, 64>;

Bits constantBits(Value value);
/// Fresh inputs, enough for every value from `low` to `high`.
Bits freeBits(Formula& formula, Value low, Value high);
Bits selectBits(Formula& formula, Lit condition, const Bits& ifTrue, const Bits& ifFalse);
Lit equalBits(Formula& formula, const Bits& a, const Bits& b);
/// As jmm::evaluate. Throws LimitReached for floating point.
Bits computeBits(Formula& formula, Op op, Type type, const Bits& a, const Bits& b);

}  // namespace jmm::checker
