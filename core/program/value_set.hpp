#pragma once

#include <optional>
#include <vector>

#include "core/program/arithmetic.hpp"

namespace jmm {

/// The values that a term, a register or a cell may take: a list while they are few, and then a range.
class ValueSet {
 public:
  static constexpr std::size_t kMostListed = 512;

  ValueSet() = default;
  explicit ValueSet(std::vector<Value> values);
  static ValueSet range(Value low, Value high);
  static ValueSet any(Type type);
  /// `a op b`. With `same`, the two operands are always equal.
  static ValueSet of(Op op, Type type, const ValueSet& a, const ValueSet& b, bool same);

  [[nodiscard]] bool listed() const { return listed_; }
  /// Sorted. For a range, its two ends.
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] Value low() const { return values_.front(); }
  [[nodiscard]] Value high() const { return values_.back(); }
  [[nodiscard]] bool has(Value value) const;
  [[nodiscard]] std::optional<Value> only() const;

  ValueSet& operator|=(const ValueSet& other);
  bool operator==(const ValueSet&) const = default;

 private:
  std::vector<Value> values_;
  bool listed_ = true;
};

}  // namespace jmm
