#pragma once

#include <memory>
#include <vector>

#include "checker/solver/encoding/bits.hpp"
#include "checker/solver/smt/solver.hpp"
#include "core/program/value_set.hpp"

namespace jmm::checker {

/// A value in a formula. While it has few possibilities there is one literal for each, exactly one of
/// them true, which propagates far better than arithmetic on bits. Otherwise it is a vector of bits.
class EncodedValue {
 public:
  struct Case {
    Value value;
    Lit holds;
  };

  /// Cases with one value are joined.
  static EncodedValue ofCases(Formula& formula, std::vector<Case> cases);
  static EncodedValue ofCondition(Formula& formula, Lit holds) {
    return ofCases(formula, {{0, ~holds}, {1, holds}});
  }
  static EncodedValue ofBits(const Bits& bits);
  /// Any of `values`, with at most `mostCases` cases.
  static EncodedValue free(Formula& formula, const ValueSet& values, std::size_t mostCases);
  static EncodedValue compute(Formula& formula, Op op, Type type, const EncodedValue& a,
                              const EncodedValue& b);
  static EncodedValue select(Formula& formula, Lit condition, const EncodedValue& ifTrue,
                             const EncodedValue& ifFalse);

  Lit is(Formula& formula, Value value) const;
  Lit equals(Formula& formula, const EncodedValue& other) const;
  void requireEqualIf(Formula& formula, Lit condition, const EncodedValue& other) const;

  /// Adds the literals that `read` looks at.
  void watch(Lits& watched) const;
  /// Its value in a solution. Adds true literals that fix it to `reasons`.
  Value read(const Assignment& solution, Lits& reasons) const;

 private:
  const Bits& bits(Formula& formula) const;

  std::vector<Case> cases_;  ///< Sorted.
  mutable std::shared_ptr<const Bits> bits_;
};

}  // namespace jmm::checker
