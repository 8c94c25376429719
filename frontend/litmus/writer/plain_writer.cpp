#include "frontend/litmus/writer/plain_writer.hpp"

#include "core/program/mnemonic.hpp"

namespace jmm::litmus {
namespace {

/// What fits the immediate of both machines.
bool isSmall(Value value) {
  constexpr Value kLimit = 2048;
  return value >= -kLimit && value < kLimit;
}

}  // namespace

std::string PlainWriter::held(Operand operand, char purpose) {
  if (const auto* source = std::get_if<Register>(&operand)) return nameOf(numberOf(*source));
  const Value value = std::get<Value>(operand);
  if (!isSmall(value)) return nameOf(preset(std::to_string(value)));
  line("li {},{}", spare(purpose), value);
  return spare(purpose);
}

std::optional<std::string> PlainWriter::zeroFrom(Operand first, Operand second) {
  std::optional<std::string> zero;
  for (const Operand& operand : {first, second}) {
    if (!std::holds_alternative<Register>(operand)) continue;
    const std::string source = held(operand, 'a');
    operate(zero ? Op::And : Op::Xor, spare('z'), zero.value_or(source), source);
    zero = spare('z');
  }
  return zero;
}

void PlainWriter::operate(Op op, const std::string& target, const std::string& left,
                          const std::string& right) {
  line("{} {},{},{}", mnemonicOf(op), target, left, right);
}

std::string PlainWriter::compare(Op op, Operand left, Operand right) {
  const std::string a = held(left, 'a');
  const std::string b = held(right, 'b');
  std::string truth = spare('c');
  op == Op::Le ? less(truth, b, a) : less(truth, a, b);
  if (op == Op::Eq || op == Op::Ne) {
    less(spare('z'), b, a);
    operate(Op::Or, truth, truth, spare('z'));
  }
  if (op == Op::Eq || op == Op::Le) line("xori {0},{0},1", truth);
  return truth;
}

void PlainWriter::move(Register target, Operand value) {
  const std::string name = nameOf(numberOf(target));
  if (const auto* constant = std::get_if<Value>(&value); constant != nullptr && isSmall(*constant))
    return line("li {},{}", name, *constant);
  if (value != Operand(target)) line("ori {},{},0", name, held(value, 'a'));
}

void PlainWriter::compute(const Compute& it) {
  const std::string target = nameOf(numberOf(it.result));
  const ValueSet left = layout().values.of(it.left);
  const ValueSet right = layout().values.of(it.right);
  if (isIntegerComparison(it) && canCompare(left, right))
    return line("ori {},{},0", target, compare(it.op, it.left, it.right));
  const bool logical = it.op == Op::And || it.op == Op::Or || it.op == Op::Xor;
  if (!mnemonicOf(it.op).empty() && !isFloating(it.type) &&
      (logical || ProgramValues::neverWraps(it.op, it.type, left, right))) {
    const std::string first = held(it.left, 'a');
    return operate(it.op, target, first, held(it.right, 'b'));
  }
  const auto zero = zeroFrom(it.left, it.right);
  tabulate(it);
  if (zero) operate(Op::Add, target, target, *zero);
}

/// ifFalse ^ ((ifTrue ^ ifFalse) & mask), where the mask is all ones if the condition holds.
void PlainWriter::select(const Select& it) {
  const ValueSet condition = layout().values.of(it.condition);
  const bool isTruth = !condition.empty() && condition.low() >= 0 && condition.high() <= 1;
  if (!isTruth && !canCompare(condition, ValueSet({0}))) refuse("a choice by so large a value");
  const std::string truth = isTruth ? held(it.condition, 'c') : compare(Op::Ne, it.condition, Value{0});
  const std::string mask = spare('c');
  operate(Op::Sub, mask, held(Value{0}, 'a'), truth);
  const std::string ifTrue = held(it.ifTrue, 'a');
  const std::string ifFalse = held(it.ifFalse, 'b');
  operate(Op::Xor, spare('z'), ifTrue, ifFalse);
  operate(Op::And, mask, mask, spare('z'));
  operate(Op::Xor, nameOf(numberOf(it.result)), ifFalse, mask);
}

void PlainWriter::fence(FenceKind kind) { line("{}", jmm::nameOf(kind)); }

void PlainWriter::branch(Op op, Operand left, Operand right, bool outcome, const std::string& label) {
  const std::string a = held(left, 'a');
  const std::string b = held(right, 'b');
  if (op == Op::Le) return branchOn(Op::Lt, b, a, !outcome, label);
  branchOn(op == Op::Lt ? op : Op::Eq, a, b, outcome != (op == Op::Ne), label);
}

void PlainWriter::branchUnlessAt(const Address& address, CellId cell, const std::string& label) {
  const std::string object = held(address.object, 'a');
  operate(Op::Add, spare('z'), object, held(address.offset, 'b'));
  branchOn(Op::Eq, spare('z'), held(static_cast<Value>(cell), 'b'), false, label);
}

}  // namespace jmm::litmus
