#include "checker/solver/encoding/encoded_value.hpp"

#include <algorithm>

namespace jmm::checker {

EncodedValue EncodedValue::ofCases(Formula& formula, std::vector<Case> cases) {
  std::erase_if(cases, [](const Case& one) { return one.holds == kNever; });
  std::ranges::sort(cases, {}, &Case::value);
  std::vector<std::pair<Value, Lits>> groups;
  for (const Case& one : cases) {
    if (groups.empty() || groups.back().first != one.value) groups.emplace_back(one.value, Lits());
    groups.back().second.push_back(one.holds);
  }
  EncodedValue result;
  if (groups.size() <= 1) {
    result.cases_ = {{groups.empty() ? 0 : groups[0].first, kAlways}};
  } else if (groups.size() == 2) {
    const bool first = groups[0].second.size() < groups[1].second.size();
    const Lit second = first ? ~formula.any(groups[0].second) : formula.any(groups[1].second);
    result.cases_ = {{groups[0].first, ~second}, {groups[1].first, second}};
  } else {
    for (auto& [value, lits] : groups) result.cases_.push_back({value, formula.any(std::move(lits))});
  }
  return result;
}

EncodedValue EncodedValue::ofBits(const Bits& bits) {
  EncodedValue result;
  if (std::all_of(bits.begin() + 1, bits.end(), [](Lit bit) { return bit == kNever; })) {
    result.cases_ = {{0, ~bits[0]}, {1, bits[0]}};
  }
  result.bits_ = std::make_shared<const Bits>(bits);
  return result;
}

EncodedValue EncodedValue::free(Formula& formula, const ValueSet& values, std::size_t mostCases) {
  const std::size_t count = values.values().size();
  if (!values.listed() || count > std::max<std::size_t>(mostCases, 1))
    return ofBits(freeBits(formula, values.low(), values.high()));
  Lits lits;
  for (std::size_t i = 0; i < count; ++i)
    lits.push_back(count == 1 ? kAlways : count == 2 && i == 1 ? ~lits[0] : formula.input());
  if (count > 2) {
    formula.require(lits);
    formula.requireAtMostOne(lits);
  }
  std::vector<Case> cases;
  for (std::size_t i = 0; i < count; ++i) cases.push_back({values.values()[i], lits[i]});
  return ofCases(formula, std::move(cases));
}

const Bits& EncodedValue::bits(Formula& formula) const {
  if (bits_) return *bits_;
  Bits bits;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    std::array<Lits, 2> byBit;
    for (const Case& one : cases_)
      byBit[static_cast<std::uint64_t>(one.value) >> i & 1U].push_back(one.holds);
    bits[i] = byBit[0].empty() ? kAlways : formula.any(byBit[1]);
  }
  return *(bits_ = std::make_shared<const Bits>(bits));
}

EncodedValue EncodedValue::compute(Formula& formula, Op op, Type type, const EncodedValue& a,
                                   const EncodedValue& b) {
  if (!isFloating(type) && (op == Op::Eq || op == Op::Ne)) {
    const Lit equal = a.equals(formula, b);
    return ofCondition(formula, op == Op::Eq ? equal : ~equal);
  }
  // A table beats a circuit while it is small, and for division and floating point at any size.
  const bool costly = isFloating(type) || op == Op::Div || op == Op::Rem || op == Op::Mul || isUnary(op);
  const std::size_t pairs = &a == &b ? a.cases_.size() : a.cases_.size() * b.cases_.size();
  if (pairs == 0 || pairs > (costly ? 16'384U : 1'024U))
    return ofBits(computeBits(formula, op, type, a.bits(formula), b.bits(formula)));

  std::vector<Case> cases;
  for (const Case& left : a.cases_) {
    for (const Case& right : &a == &b ? std::span(&left, 1) : std::span(b.cases_)) {
      cases.push_back({evaluate(op, type, left.value, right.value), formula.both(left.holds, right.holds)});
    }
  }
  return ofCases(formula, std::move(cases));
}

EncodedValue EncodedValue::select(Formula& formula, Lit condition, const EncodedValue& ifTrue,
                                  const EncodedValue& ifFalse) {
  if (condition.isConstant()) return condition == kAlways ? ifTrue : ifFalse;
  if (ifTrue.cases_.empty() || ifFalse.cases_.empty()) {
    return ofBits(selectBits(formula, condition, ifTrue.bits(formula), ifFalse.bits(formula)));
  }
  std::vector<Case> cases;
  for (const Case& one : ifTrue.cases_) cases.push_back({one.value, formula.both(condition, one.holds)});
  for (const Case& one : ifFalse.cases_) cases.push_back({one.value, formula.both(~condition, one.holds)});
  return ofCases(formula, std::move(cases));
}

Lit EncodedValue::is(Formula& formula, Value value) const {
  if (cases_.empty()) return equalBits(formula, *bits_, constantBits(value));
  const auto found = std::ranges::lower_bound(cases_, value, {}, &Case::value);
  return found != cases_.end() && found->value == value ? found->holds : kNever;
}

Lit EncodedValue::equals(Formula& formula, const EncodedValue& other) const {
  if (cases_.empty() || other.cases_.empty()) return equalBits(formula, bits(formula), other.bits(formula));
  Lits ways;
  for (const Case& one : cases_) ways.push_back(formula.both(one.holds, other.is(formula, one.value)));
  return formula.any(std::move(ways));
}

void EncodedValue::requireEqualIf(Formula& formula, Lit condition, const EncodedValue& other) const {
  if (cases_.empty() || other.cases_.empty()) {
    const Bits& mine = bits(formula);
    const Bits& theirs = other.bits(formula);
    for (std::size_t i = 0; i < mine.size(); ++i) {
      if (i > 0 && mine[i] == mine[i - 1] && theirs[i] == theirs[i - 1]) continue;
      formula.require({~condition, ~mine[i], theirs[i]});
      formula.require({~condition, mine[i], ~theirs[i]});
    }
    return;
  }
  for (const Case& one : other.cases_) formula.require({~condition, ~one.holds, is(formula, one.value)});
  if (other.cases_.size() <= 2) return;
  for (const Case& one : cases_) formula.require({~condition, ~one.holds, other.is(formula, one.value)});
}

void EncodedValue::watch(Lits& watched) const {
  if (cases_.empty()) watched.insert(watched.end(), bits_->begin(), bits_->end());
  for (const Case& one : cases_) watched.push_back(one.holds);
}

Value EncodedValue::read(const Assignment& solution, Lits& reasons) const {
  for (const Case& one : cases_) {
    if (!solution(one.holds)) continue;
    reasons.push_back(one.holds);
    return one.value;
  }
  ensure(cases_.empty(), "a value has none of its cases");
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bits_->size(); ++i) {
    const Lit bit = (*bits_)[i];
    value |= std::uint64_t{solution(bit)} << i;
    if (!bit.isConstant() && (i == 0 || bit != (*bits_)[i - 1])) reasons.push_back(solution.asTrue(bit));
  }
  return static_cast<Value>(value);
}

}  // namespace jmm::checker
