#include "frontend/litmus/writer/value_sets.hpp"

#include <algorithm>

namespace jmm::litmus {
namespace {

using Values = ValueSets::Values;

constexpr std::size_t kMostValues = 128;

void absorb(Values& into, const Values& other) {
  if (into && other) into->insert(other->begin(), other->end());
  if (!other || (into && into->size() > kMostValues)) into.reset();
}

Values apply(Op op, Type type, const Values& left, const Values& right) {
  if (!left || !right) return isComparison(op) ? Values(std::set<Value>{0, 1}) : std::nullopt;
  std::set<Value> results;
  for (const Value a : *left) {
    for (const Value b : *right) results.insert(evaluate(op, type, a, b));
  }
  return results;
}

}  // namespace

ValueSets::ValueSets(const Program& program, const Deadline& deadline) {
  for (const Cell& cell : program.cells) cells_.emplace_back(std::set<Value>{cell.initial});
  std::size_t writes = 0;
  for (const Thread& thread : program.threads) {
    writes += std::count_if(thread.code.begin(), thread.code.end(), [](const Instruction& instruction) {
      return std::holds_alternative<Store>(instruction.action) ||
             std::holds_alternative<Update>(instruction.action);
    });
  }
  // Each pass lets a value go through one more write, and no write happens twice.
  for (std::size_t pass = 0; pass <= writes; ++pass) {
    registers_.assign(program.registerCount, std::set<Value>{0});
    std::vector<Values> memory = cells_;
    for (const Thread& thread : program.threads) {
      for (const Instruction& instruction : thread.code) {
        deadline.check();
        step(instruction.action, memory);
      }
    }
    if (memory == cells_ || pass == writes) break;
    cells_ = std::move(memory);
  }
}

Values ValueSets::of(Operand operand) const {
  if (const auto* source = std::get_if<Register>(&operand)) return registers_.at(index(*source));
  return std::set<Value>{std::get<Value>(operand)};
}

bool ValueSets::neverWraps(Op op, Type type, const Values& left, const Values& right) {
  if (type == Type::Long) return true;
  return left && right && std::all_of(left->begin(), left->end(), [&](Value a) {
           return std::all_of(right->begin(), right->end(), [&](Value b) {
             return evaluate(op, type, a, b) == evaluate(op, Type::Long, a, b);
           });
         });
}

Values ValueSets::read(const Address& address) const {
  Values held = std::set<Value>();
  for (const CellId cell : address.candidates) absorb(held, of(cell));
  return held;
}

void ValueSets::step(const Action& action, std::vector<Values>& memory) {
  const auto assign = [&](Register target, const Values& values) {
    absorb(registers_[index(target)], values);
  };
  const auto write = [&](const Address& address, const Values& values) {
    for (const CellId cell : address.candidates) absorb(memory[index(cell)], values);
  };
  std::visit(
      Overloaded{
          [&](const Compute& it) {
            const bool cancels =
                it.left == it.right && (it.op == Op::Xor || it.op == Op::Sub) && !isFloating(it.type);
            assign(it.result, cancels ? of(Value{0}) : apply(it.op, it.type, of(it.left), of(it.right)));
          },
          [&](const Select& it) {
            assign(it.result, of(it.ifTrue));
            assign(it.result, of(it.ifFalse));
          },
          [&](const Load& it) { assign(it.result, read(it.address)); },
          [&](const Store& it) { write(it.address, of(it.value)); },
          [&](const Update& it) {
            const Values old = read(it.address);
            write(it.address, it.op == Op::Copy ? of(it.value) : apply(it.op, it.type, old, of(it.value)));
            if (it.old) assign(*it.old, old);
          },
          [](const auto&) {},
      },
      action);
}

}  // namespace jmm::litmus
