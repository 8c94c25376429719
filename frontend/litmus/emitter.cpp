#include "frontend/litmus/emitter.hpp"

#include <algorithm>

namespace jmm::litmus {
namespace {

class Liveness {
 public:
  explicit Liveness(const Program& program) : used_(program.registerCount) {
    for (const Column& column : program.columns) use(column.text);
    for (const Object& object : program.objects) use(object.text.value());
    if (program.question) use(program.question->holds);
    for (const Condition& requirement : program.requirements) use(requirement.holds);
    if (program.filter) use(*program.filter);
  }

  /// Every use follows its definitions, so one backward pass finds all.
  void sweep(Code& code) {
    auto kept = code.rbegin();
    for (auto at = code.rbegin(); at != code.rend(); ++at) {
      if (!isNeeded(at->action)) continue;
      if (kept != at) *kept = std::move(*at);
      ++kept;
    }
    code.erase(code.begin(), kept.base());
  }

 private:
  template <class... Operands>
  bool use(const Operand& operand, const Operands&... others) {
    if (const auto* source = std::get_if<Register>(&operand)) used_[index(*source)] = true;
    (use(others), ...);
    return true;
  }

  void use(const Text& text) {
    for (const Piece& piece : text) {
      if (piece.source) use(*piece.source);
    }
  }

  bool isNeeded(const Action& action) {
    return std::visit(
        Overloaded{
            [&](const Compute& it) { return used_[index(it.result)] && use(it.left, it.right); },
            [&](const Select& it) {
              return used_[index(it.result)] && use(it.condition, it.ifTrue, it.ifFalse);
            },
            [&](const Load& it) { return use(it.address.object, it.address.offset); },
            [&](const Store& it) { return use(it.address.object, it.address.offset, it.value); },
            [&](const Update& it) {
              return use(it.address.object, it.address.offset, it.value, it.expected.value_or(Value{0}));
            },
            [&](const Jump& it) { return use(it.condition); },
            [&](const RoundEnd& it) { return use(it.sameLocals, it.sameControl); },
            [](const auto&) { return true; },
        },
        action);
  }

  std::vector<bool> used_;
};

}  // namespace

Operand Emitter::compute(Op op, Type type, Operand left, Operand right) {
  if (std::holds_alternative<Value>(left) && std::holds_alternative<Value>(right)) {
    return evaluate(op, type, std::get<Value>(left), std::get<Value>(right));
  }
  const Register result = fresh();
  add(Compute{result, op, type, left, right});
  return result;
}

Operand Emitter::select(Operand condition, Operand ifTrue, Operand ifFalse, bool pick) {
  if (const auto* known = std::get_if<Value>(&condition)) return *known != 0 ? ifTrue : ifFalse;
  const Register result = fresh();
  add(Select{result, condition, ifTrue, ifFalse, pick});
  return result;
}

Register Emitter::inRegister(Operand operand, Type type) {
  if (const auto* source = std::get_if<Register>(&operand)) return *source;
  const Register result = fresh();
  add(Compute{result, Op::Copy, type, operand, Value{0}});
  return result;
}

Operand Emitter::convert(Operand value, Type from, Type to) {
  const Type held = from == Type::Long ? Type::Long : Type::Int;
  if (to == from) return value;
  if (to == Type::Long) return compute(Op::ToLong, held, value);
  if (to > from) return value;
  return compute(to == Type::Int ? Op::ToInt : to == Type::Short ? Op::ToShort : Op::ToByte, held, value);
}

Operand Emitter::zeroExtend(Operand value, Type from, Type to) {
  if (to == from) return value;
  const Value mask = from == Type::Byte ? 0xFF : from == Type::Short ? 0xFFFF : 0xFFFFFFFF;
  return compute(Op::And, to == Type::Long ? Type::Long : Type::Int, convert(value, from, to), mask);
}

void removeDeadCode(Program& program) {
  Liveness liveness(program);
  liveness.sweep(program.epilogue);
  for (Thread& thread : program.threads) liveness.sweep(thread.code);
}

}  // namespace jmm::litmus
