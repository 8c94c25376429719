#include "core/program/value_set.hpp"

#include <algorithm>
#include <iterator>
#include <span>

namespace jmm {
namespace {

Type resultType(Op op, Type type) {
  switch (op) {
    case Op::ToByte: return Type::Byte;
    case Op::ToShort: return Type::Short;
    case Op::ToChar: return Type::Char;
    case Op::ToInt:
    case Op::ToFloat: return Type::Int;
    case Op::ToLong:
    case Op::ToDouble: return Type::Long;
    default: return isComparison(op) ? Type::Boolean : type;
  }
}

/// The ends of the range of an integer operation, if it cannot overflow.
std::optional<std::pair<Value, Value>> endsOf(Op op, const ValueSet& a, const ValueSet& b) {
  constexpr Value kSafe = Value{1} << 31;
  const bool small = a.low() >= -kSafe && a.high() <= kSafe && b.low() >= -kSafe && b.high() <= kSafe;
  if (op == Op::And && (a.low() >= 0 || b.low() >= 0))
    return std::pair(Value{0}, (a.low() >= 0 ? a : b).high());
  if (op >= Op::ToByte && op <= Op::ToLong) return std::pair(a.low(), a.high());
  if (!small) return std::nullopt;
  if (op == Op::Add) return std::pair(a.low() + b.low(), a.high() + b.high());
  if (op == Op::Sub) return std::pair(a.low() - b.high(), a.high() - b.low());
  if (op == Op::Mul)
    return std::minmax({a.low() * b.low(), a.low() * b.high(), a.high() * b.low(), a.high() * b.high()});
  if (op == Op::Rem && b.low() > 0) return std::pair(a.low() < 0 ? 1 - b.high() : 0, b.high() - 1);
  return std::nullopt;
}

}  // namespace

ValueSet::ValueSet(std::vector<Value> values) : values_(std::move(values)) {
  if (!std::ranges::is_sorted(values_)) std::ranges::sort(values_);
  values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
  if (values_.size() > kMostListed) *this = range(low(), high());
}

ValueSet ValueSet::range(Value low, Value high) {
  ValueSet set;
  set.values_ = {low, high};
  set.listed_ = false;
  return set;
}

ValueSet ValueSet::any(Type type) {
  switch (type) {
    case Type::Boolean: return ValueSet({0, 1});
    case Type::Byte: return range(INT8_MIN, INT8_MAX);
    case Type::Short: return range(INT16_MIN, INT16_MAX);
    case Type::Char: return range(0, UINT16_MAX);
    case Type::Int:
    case Type::Float: return range(INT32_MIN, INT32_MAX);
    default: return range(INT64_MIN, INT64_MAX);
  }
}

ValueSet ValueSet::of(Op op, Type type, const ValueSet& a, const ValueSet& b, bool same) {
  if (a.empty() || b.empty()) return {};
  const bool cancels = same && (op == Op::Xor || op == Op::Sub);
  const bool absorbs = (op == Op::And || op == Op::Mul) && (a.only() == 0 || b.only() == 0);
  if ((cancels || absorbs) && !isFloating(type)) return ValueSet({0});
  constexpr std::size_t kMostPairs = 8192;
  if (a.listed() && b.listed() && (same || a.values().size() * b.values().size() <= kMostPairs)) {
    std::vector<Value> results;
    for (const Value& left : a.values()) {
      for (const Value right : same ? std::span(&left, 1) : std::span(b.values()))
        results.push_back(evaluate(op, type, left, right));
    }
    return ValueSet(std::move(results));
  }
  ValueSet whole = any(resultType(op, type));
  const auto ends = isFloating(type) ? std::nullopt : endsOf(op, a, b);
  return ends && whole.has(ends->first) && whole.has(ends->second) ? range(ends->first, ends->second) : whole;
}

bool ValueSet::has(Value value) const {
  return listed_ ? std::ranges::binary_search(values_, value) : low() <= value && value <= high();
}

std::optional<Value> ValueSet::only() const {
  return !empty() && low() == high() ? std::optional(low()) : std::nullopt;
}

ValueSet& ValueSet::operator|=(const ValueSet& other) {
  if (other.empty()) return *this;
  if (empty()) return *this = other;
  if (!listed_ || !other.listed_)
    return *this = range(std::min(low(), other.low()), std::max(high(), other.high()));
  if (std::ranges::includes(values_, other.values_)) return *this;
  std::vector<Value> all;
  std::ranges::set_union(values_, other.values_, std::back_inserter(all));
  return *this = ValueSet(std::move(all));
}

}  // namespace jmm
