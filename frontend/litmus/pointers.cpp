#include "frontend/litmus/pointers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace jmm::litmus {
namespace {

constexpr std::size_t kMostValues = 16;

template <class Element>
bool insertSorted(std::vector<Element>& set, Element element) {
  const auto place = std::lower_bound(set.begin(), set.end(), element);
  if (place != set.end() && *place == element) return false;
  set.insert(place, element);
  return true;
}

Address* addressOf(Action& action) {
  return std::visit(
      [](auto& access) -> Address* {
        if constexpr (requires { access.address; }) return &access.address;
        return nullptr;
      },
      action);
}

int sizeOf(const Address& raw) { return static_cast<int>(std::get<Value>(raw.offset)); }

/// Gives up on a set that is large, so that a counter's does not grow for ever.
ValueSet widened(const ValueSet& values) {
  return values.listed() && values.values().size() <= kMostValues ? values : ValueSet::any(Type::Long);
}

/// With `same`, the two are one register. That is how tests make a dependency that changes no address.
Possible apply(Op op, Type type, const Possible& left, const Possible& right, bool same) {
  Possible result{widened(ValueSet::of(op, type, left.values, right.values, same))};
  if (!isComparison(op) && result.values.only() != 0) {
    result.variables = left.variables;
    for (const std::size_t variable : right.variables) insertSorted(result.variables, variable);
  }
  return result;
}

}  // namespace

bool Possible::absorb(const Possible& other) {
  bool grew = false;
  for (const std::size_t variable : other.variables) grew |= insertSorted(variables, variable);
  const ValueSet before = values;
  values = widened(values |= other.values);
  return grew || values != before;
}

Pointers::Pointers(const Program& program, Variables& variables, bool wantsValues, const Deadline& deadline)
    : variables_(variables), registers_(program.registerCount), cells_(1) {
  for (const Variable& variable : variables.all()) {
    for (const Value initial : variable.initials) cells_.push_back(of(initial));
  }
  if (!wantsValues && !needsAnalysis(program)) return;
  // Registers are set before they are used, so only a change to memory calls for another pass.
  for (bool memoryGrew = true; memoryGrew;) {
    deadline.check();
    memoryGrew = false;
    for (const Thread& thread : program.threads) {
      for (const Instruction& instruction : thread.code) memoryGrew |= step(instruction.action);
    }
  }
}

/// Most tests only name variables directly and compute with plain numbers.
bool Pointers::needsAnalysis(const Program& program) const {
  const auto isAddress = [&](const Operand& operand) {
    return std::holds_alternative<Value>(operand) && variables_.variableAt(std::get<Value>(operand));
  };
  const auto isIndirect = [](const Address& address) {
    return std::holds_alternative<Register>(address.object);
  };
  const auto involvesAddress = [&](const Instruction& instruction) {
    return std::visit(Overloaded{
                          [&](const Compute& it) { return isAddress(it.left) || isAddress(it.right); },
                          [&](const Select& it) { return isAddress(it.ifTrue) || isAddress(it.ifFalse); },
                          [&](const Load& it) { return isIndirect(it.address); },
                          [&](const Store& it) { return isIndirect(it.address) || isAddress(it.value); },
                          [&](const Update& it) { return isIndirect(it.address) || isAddress(it.value); },
                          [](const auto&) { return false; },
                      },
                      instruction.action);
  };
  return std::any_of(cells_.begin(), cells_.end(),
                     [](const Possible& cell) { return !cell.variables.empty(); }) ||
         std::any_of(program.threads.begin(), program.threads.end(), [&](const Thread& thread) {
           return std::any_of(thread.code.begin(), thread.code.end(), involvesAddress);
         });
}

Possible Pointers::of(Operand operand) const {
  if (const auto* source = std::get_if<Register>(&operand)) return registers_.at(index(*source));
  Possible constant{ValueSet({std::get<Value>(operand)})};
  if (const auto variable = variables_.variableAt(constant.values.low())) constant.variables = {*variable};
  return constant;
}

Possible Pointers::of(CellId cell) const { return cells_.at(index(cell)); }

std::vector<Value> Pointers::addressesIn(const Possible& possible) const {
  std::vector<Value> addresses;
  if (possible.values.listed()) {
    std::ranges::copy_if(possible.values.values(), std::back_inserter(addresses),
                         [&](Value value) { return variables_.variableAt(value).has_value(); });
    return addresses;
  }
  for (const std::size_t number : possible.variables) {
    const Variable& variable = variables_.all()[number];
    for (std::size_t i = 0; i < variable.initials.size(); ++i) {
      addresses.push_back(Variables::addressOf(number) + static_cast<Value>(i) * variable.type.bytes);
    }
  }
  return addresses;
}

std::vector<std::pair<Value, CellId>> Pointers::targetsOf(const Possible& pointer) const {
  std::vector<std::pair<Value, CellId>> targets;
  for (const Value address : addressesIn(pointer)) {
    if (const auto cell = variables_.cellAt(address)) targets.emplace_back(address, *cell);
  }
  return targets;
}

Possible Pointers::read(const Address& address) const {
  Possible held;
  for (const auto& [at, cell] : targetsOf(of(address.object))) held.absorb(cells_[index(cell)]);
  if (!held.values.listed()) return held;
  std::vector<Value> loaded = held.values.values();
  for (Value& value : loaded) value = wrap(typeOfSize(sizeOf(address)), value);
  held.values = ValueSet(std::move(loaded));
  return held;
}

bool Pointers::write(const Address& address, const Possible& value) {
  bool grew = false;
  for (const auto& [at, cell] : targetsOf(of(address.object))) grew |= cells_[index(cell)].absorb(value);
  return grew;
}

bool Pointers::step(const Action& action) {
  if (const auto* compute = std::get_if<Compute>(&action)) {
    assign(compute->result, apply(compute->op, compute->type, of(compute->left), of(compute->right),
                                  compute->left == compute->right));
  } else if (const auto* select = std::get_if<Select>(&action)) {
    assign(select->result, of(select->ifTrue));
    assign(select->result, of(select->ifFalse));
  } else if (const auto* load = std::get_if<Load>(&action)) {
    assign(load->result, read(load->address));
  } else if (const auto* store = std::get_if<Store>(&action)) {
    if (store->exclusiveStatus) assign(*store->exclusiveStatus, {ValueSet::any(Type::Boolean)});
    return write(store->address, of(store->value));
  } else if (const auto* update = std::get_if<Update>(&action)) {
    const Possible old = read(update->address);
    if (update->old) assign(*update->old, old);
    const Possible value = of(update->value);
    return write(update->address,
                 update->op == Op::Copy ? value : apply(update->op, update->type, old, value, false));
  }
  return false;
}

void Pointers::noteSizes(const Address& address, const Span& span) {
  const Possible pointer = of(address.object);
  const auto targets = targetsOf(pointer);
  for (const auto& [at, cell] : targets)
    variables_.noteAccess(variables_.variableAt(at).value(), sizeOf(address), span);
  if (targets.empty() && std::holds_alternative<Value>(address.object)) {
    const Value at = pointer.values.low();
    if (!variables_.variableAt(at))
      throw InputError(span, fmt::format("the address is {}, which is that of no variable", at));
    unsupported(
        span, fmt::format("an access at {}, where no variable or element starts,", variables_.describe(at)));
  }
}

Address Pointers::locate(const Address& raw, Emitter& out, Program& program) {
  const Possible pointer = of(raw.object);
  const auto targets = targetsOf(pointer);
  const bool certain =
      pointer.values.listed() && !targets.empty() && targets.size() == pointer.values.values().size();
  const auto numberOf = [](CellId cell) { return static_cast<Value>(cell); };
  if (certain && targets.size() == 1) {
    const Operand zero = out.compute(Op::Sub, Type::Long, raw.object, targets[0].first);
    return {numberOf(targets[0].second), out.convert(zero, Type::Long, Type::Int), {targets[0].second}};
  }
  const auto spare = static_cast<CellId>(program.cells.size());
  if (!certain) program.cells.push_back({"nowhere", typeOfSize(sizeOf(raw)), 0, Cell::Role::Internal});
  Address address{numberOf(certain ? targets[0].second : spare), Value{0}, {}};
  for (const auto& [at, cell] : targets) {
    address.object =
        out.select(out.compute(Op::Eq, Type::Long, raw.object, at), numberOf(cell), address.object);
    address.candidates.push_back(cell);
  }
  if (!certain) {
    address.candidates.push_back(spare);
    const Operand missed = out.compute(Op::Eq, Type::Int, address.object, numberOf(spare));
    misses_.emplace_back(out.inRegister(missed, Type::Int), out.span());
  }
  return address;
}

void Pointers::resolve(Program& program) {
  for (Thread& thread : program.threads) {
    for (Instruction& instruction : thread.code) {
      if (const Address* address = addressOf(instruction.action)) noteSizes(*address, instruction.span);
    }
  }
  program.cells = variables_.makeCells();
  for (Thread& thread : program.threads) {
    Code raw = std::exchange(thread.code, {});
    thread.code.reserve(raw.size());
    Emitter out(program, thread.code);
    for (Instruction& instruction : raw) {
      out.moveTo(instruction.span);
      if (Address* address = addressOf(instruction.action)) *address = locate(*address, out, program);
      thread.code.push_back(std::move(instruction));
    }
  }
  Emitter out(program, program.epilogue);
  for (std::size_t i = 0; i < misses_.size(); ++i) {
    const auto& [missed, span] = misses_[i];
    out.moveTo(span);
    out.add(Jump{static_cast<LabelId>(i), missed, true});
    out.add(
        Cut{fmt::format("the access at line {} can use an address that is no variable's", span.line), false});
    out.add(Label{static_cast<LabelId>(i)});
  }
}

}  // namespace jmm::litmus
