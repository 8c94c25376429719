#include "frontend/litmus/writer/program_values.hpp"

#include <algorithm>

namespace jmm::litmus {

ProgramValues::ProgramValues(const Program& program, const Deadline& deadline) {
  for (const Cell& cell : program.cells) cells_.emplace_back(std::vector{cell.initial});
  std::size_t writes = 0;
  for (const Thread& thread : program.threads) {
    writes += std::count_if(thread.code.begin(), thread.code.end(), [](const Instruction& instruction) {
      return std::holds_alternative<Store>(instruction.action) ||
             std::holds_alternative<Update>(instruction.action);
    });
  }
  // Each pass lets a value go through one more write, and no write happens twice.
  for (std::size_t pass = 0; pass <= writes; ++pass) {
    registers_.assign(program.registerCount, ValueSet({0}));
    std::vector<ValueSet> memory = cells_;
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

ValueSet ProgramValues::of(Operand operand) const {
  if (const auto* source = std::get_if<Register>(&operand)) return registers_.at(index(*source));
  return ValueSet({std::get<Value>(operand)});
}

bool ProgramValues::neverWraps(Op op, Type type, const ValueSet& left, const ValueSet& right) {
  if (type == Type::Long) return true;
  return left.listed() && right.listed() && std::ranges::all_of(left.values(), [&](Value a) {
           return std::ranges::all_of(right.values(), [&](Value b) {
             return evaluate(op, type, a, b) == evaluate(op, Type::Long, a, b);
           });
         });
}

ValueSet ProgramValues::read(const Address& address) const {
  ValueSet held;
  for (const CellId cell : address.candidates) held |= of(cell);
  return held;
}

void ProgramValues::step(const Action& action, std::vector<ValueSet>& memory) {
  const auto assign = [&](Register target, const ValueSet& values) { registers_[index(target)] |= values; };
  const auto write = [&](const Address& address, const ValueSet& values) {
    for (const CellId cell : address.candidates) memory[index(cell)] |= values;
  };
  std::visit(Overloaded{
                 [&](const Compute& it) {
                   assign(it.result, it.op == Op::Copy ? of(it.left)
                                                       : ValueSet::of(it.op, it.type, of(it.left),
                                                                      of(it.right), it.left == it.right));
                 },
                 [&](const Select& it) {
                   assign(it.result, of(it.ifTrue));
                   assign(it.result, of(it.ifFalse));
                 },
                 [&](const Load& it) { assign(it.result, read(it.address)); },
                 [&](const Store& it) {
                   write(it.address, of(it.value));
                   if (it.exclusiveStatus) assign(*it.exclusiveStatus, ValueSet::any(Type::Boolean));
                 },
                 [&](const Update& it) {
                   const ValueSet old = read(it.address);
                   write(it.address, it.op == Op::Copy
                                         ? of(it.value)
                                         : ValueSet::of(it.op, it.type, old, of(it.value), false));
                   if (it.old) assign(*it.old, old);
                 },
                 [](const auto&) {},
             },
             action);
}

}  // namespace jmm::litmus
