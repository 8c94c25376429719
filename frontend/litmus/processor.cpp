#include "frontend/litmus/processor.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm::litmus {
namespace {

constexpr std::size_t kFlagSlots = 4;
constexpr std::size_t kMostSymbolicRegisters = 8;
/// Far more statements than kMaxEvents accesses need; it stops nested loops from unrolling without end.
constexpr std::size_t kMostSteps = 20 * kMaxEvents;

std::size_t longSlot(MachineRegister which) { return kFlagSlots + 2 * which.number; }
std::size_t intSlot(MachineRegister which) { return longSlot(which) + 1; }
Type typeOfSlot(std::size_t slot) { return slot >= kFlagSlots && slot % 2 == 0 ? Type::Long : Type::Int; }

}  // namespace

Address rawAddress(Operand pointer, int bytes) { return {pointer, Value{bytes}, {}}; }

const InstructionSet& instructionSetOf(Architecture architecture) {
  switch (architecture) {
    case Architecture::AArch64: return aarch64Instructions();
    case Architecture::RiscV: return riscvInstructions();
    case Architecture::Power: return powerInstructions();
    default: return x86Instructions(architecture);
  }
}

Processor::Processor(const Syntax& syntax, std::size_t thread, Variables& variables, Program& program,
                     const Bounds& bounds)
    : Emitter(program, program.threads[thread].code),
      syntax_(syntax),
      instructions_(instructionSetOf(syntax.architecture)),
      thread_(thread),
      statements_(syntax.threads[thread]),
      variables_(variables),
      code_(program.threads[thread].code),
      bounds_(bounds),
      arrivals_(statements_.size() + 1),
      state_(kFlagSlots + 2 * (instructions_.registerCount + kMostSymbolicRegisters), Value{0}) {}

void Processor::run() {
  code_.reserve(3 * statements_.size());
  setInitialRegisters();
  findLoops();
  translate(0, statements_.size());
  arrive(arrivals_.back());
  insertCopies();
}

std::optional<MachineRegister> Processor::findRegister(std::string_view name) {
  const std::string word = lowered(name);
  if (const auto found = instructions_.findRegister(word)) return found;
  const std::size_t sign = word.find('%');
  if (sign > 1 || (sign == 1 && word[0] != 'w' && word[0] != 'x')) return std::nullopt;
  // A name that the initial state does not give is more likely a register that we do not model.
  const std::string_view symbol = name.substr(sign);
  if (std::none_of(syntax_.initials.begin(), syntax_.initials.end(),
                   [&](const Declaration& item) { return item.place.name == symbol; }) &&
      sign == 0 && syntax_.architecture == Architecture::X86_64) {
    return std::nullopt;
  }
  auto known = std::find(symbolicRegisters_.begin(), symbolicRegisters_.end(), symbol);
  if (known == symbolicRegisters_.end()) {
    if (symbolicRegisters_.size() == kMostSymbolicRegisters)
      unsupported(span(), "this many symbolic registers");
    known = symbolicRegisters_.emplace(known, symbol);
  }
  return MachineRegister{instructions_.registerCount + (known - symbolicRegisters_.begin()),
                         word[0] == 'w' || syntax_.architecture == Architecture::X86 ? 4 : 8};
}

void Processor::setInitialRegisters() {
  for (const Declaration& item : syntax_.initials) {
    if (!item.place.isRegister() || item.place.thread.value_or(thread_) != thread_) continue;
    moveTo(item.place.span);
    const auto target = findRegister(item.place.name);
    if (!target) unsupported(item.place.span, fmt::format("the register '{}'", item.place.name));
    if (item.values.size() > 1) throw InputError(item.values[1].span, "a register holds one value");
    if (!item.values.empty()) write({target->number, 8}, variables_.valueOf(item.values[0]));
  }
}

Operand Processor::readSlot(std::size_t slot) {
  for (Loop& loop : loops_) loop.read[slot] = true;
  return state_[slot];
}

void Processor::writeSlot(std::size_t slot, Operand value) {
  for (Loop& loop : loops_) {
    if (loop.straight && !loop.read[slot]) loop.overwritten[slot] = true;
  }
  state_[slot] = value;
}

Operand Processor::read(MachineRegister source) {
  return readSlot(source.bytes == 8 ? longSlot(source) : intSlot(source));
}

void Processor::write(MachineRegister target, Operand value) {
  if (target.bytes == 8) return writeBoth(target, value, convert(value, Type::Long, Type::Int));
  writeBoth(target, zeroExtend(value, Type::Int, Type::Long), value);
}

void Processor::writeBoth(MachineRegister target, Operand whole, Operand half) {
  if (target.number == instructions_.zeroRegister) return;
  writeSlot(longSlot(target), whole);
  writeSlot(intSlot(target), half);
}

void Processor::setFlags(Op op, Type type, Operand left, Operand right, Operand result) {
  const Operand negative = compute(Op::Lt, type, result, Value{0});
  Operand carry = Value{0};
  Operand less = negative;
  if (op == Op::Sub) {
    carry = compute(Op::LtUnsigned, type, left, right);
    less = compute(Op::Lt, type, left, right);
  } else if (op == Op::Add) {
    carry = compute(Op::LtUnsigned, type, result, left);
    // It overflowed if the sum's sign differs from that of both operands.
    const Operand fromLeft = compute(Op::Xor, type, left, result);
    const Operand fromBoth = compute(Op::And, type, fromLeft, compute(Op::Xor, type, right, result));
    less = compute(Op::Xor, Type::Int, negative, compute(Op::Lt, type, fromBoth, Value{0}));
  } else if (std::holds_alternative<Register>(result)) {
    carry = compute(Op::Ne, type, result, result);  // Clear, but it depends on the operands like the others.
  }
  setFlag(Flag::Zero,
          op == Op::Sub ? compute(Op::Eq, type, left, right) : compute(Op::Eq, type, result, Value{0}));
  setFlag(Flag::Negative, negative);
  setFlag(Flag::Carry, carry);
  setFlag(Flag::Less, less);
}

std::size_t Processor::targetOf(const Argument& label) const {
  if (label.size() != 1 || label[0].kind != Part::Kind::Word || label[0].word.starts_with(".-"))
    unsupported(label[0].span, "a branch to anything but a label");
  const auto found = labels_.find(label[0].word);
  if (found == labels_.end())
    throw InputError(label[0].span, fmt::format("P{} has no label '{}'", thread_, label[0].word));
  return found->second;
}

void Processor::findLoops() {
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    const Statement& statement = statements_[i];
    if (statement.isLabel && !labels_.emplace(statement.name, i).second) {
      throw InputError(statement.span, fmt::format("P{} has two labels '{}'", thread_, statement.name));
    }
  }
  for (std::size_t i = 0; i < statements_.size(); ++i) {
    const Statement& statement = statements_[i];
    if (statement.isLabel || statement.arguments.empty() || !instructions_.isBranch(statement)) continue;
    if (const std::size_t target = targetOf(statement.arguments.back()); target <= i)
      loopEnds_[target] = i + 1;
  }
  // Of two loops that overlap, the first grows to hold the second.
  for (auto outer = loopEnds_.rbegin(); outer != loopEnds_.rend(); ++outer) {
    for (auto inner = outer.base(); inner != loopEnds_.end() && inner->first < outer->second;
         inner = loopEnds_.lower_bound(inner->second)) {
      outer->second = std::max(outer->second, inner->second);
    }
  }
}

void Processor::translate(std::size_t from, std::size_t to) {
  for (std::size_t i = from; i < to; ++i) {
    if (++steps_ > kMostSteps) {
      throw LimitReached(
          fmt::format("the unrolled loops pass the limit of {} events; lower --unroll", kMaxEvents));
    }
    if (steps_ % 1024 == 0) bounds_.deadline.check();
    const Statement& statement = statements_[i];
    moveTo(statement.span);
    arrive(arrivals_[i]);
    if (const auto loop = loopEnds_.find(i); loop != loopEnds_.end()) {
      unroll(i, loop->second);
      i = loop->second - 1;
    } else if (reachable_ && !statement.isLabel) {
      const std::size_t before = code_.size();
      current_ = i;
      instructions_.execute(statement, *this);
      const bool stores =
          std::any_of(code_.begin() + before, code_.end(), [](const Instruction& instruction) {
            return std::holds_alternative<Store>(instruction.action) ||
                   std::holds_alternative<Update>(instruction.action);
          });
      for (Loop& open : loops_) open.stores |= stores;
    }
  }
}

void Processor::unroll(std::size_t head, std::size_t end) {
  if (loops_.size() >= kMaxNesting) {
    throw InputError(span(), fmt::format("loops are nested deeper than the limit of {}", kMaxNesting));
  }
  for (int round = 0; round <= bounds_.unroll; ++round) {
    // A pass that is entered in the middle is no whole round, so it cannot be an idle one.
    const bool whole = reachable_ && std::all_of(arrivals_.begin() + head, arrivals_.begin() + end,
                                                 [](const auto& edges) { return edges.empty(); });
    const LabelId id = freshLabel();
    const State start = state_;
    moveTo(statements_[head].span);
    if (whole) add(RoundStart{id});
    loops_.push_back({head, {}, std::vector<bool>(state_.size()), std::vector<bool>(state_.size())});
    translate(head + 1, end);
    jump(arrivals_[end], Value{1}, false);
    Loop loop = std::move(loops_.back());
    loops_.pop_back();
    moveTo(statements_[head].span);
    arrive(loop.repeats);
    if (!whole && !reachable_) return;
    if (!whole) continue;
    const Operand same = reachable_ ? compareWith(start, loop) : Value{0};
    add(RoundEnd{id, same, same});
    if (!reachable_) return;
    if (same == Operand(Value{1}) && !loop.stores) break;
    // As in Java, the rounds of a loop with a constant count are exempt from the bound.
    if (loop.testsConstant && !loop.testsLoaded && same == Operand(Value{0})) --round;
  }
  add(Cut{"loop"});
  reachable_ = false;
}

Operand Processor::compareWith(const State& start, const Loop& loop) {
  Operand same = Value{1};
  for (std::size_t slot = 0; slot < state_.size(); ++slot) {
    const bool repeatsLong = slot >= kFlagSlots && typeOfSlot(slot) == Type::Int;
    if (repeatsLong || state_[slot] == start[slot]) continue;
    if (loop.overwritten[slot] && (slot < kFlagSlots || loop.overwritten[slot + 1])) continue;
    const Operand equal = compute(Op::Eq, typeOfSlot(slot), state_[slot], start[slot]);
    if (equal == Operand(Value{0})) return equal;
    same = compute(Op::And, Type::Int, same, equal);
  }
  return same;
}

std::vector<Processor::Edge>& Processor::edgesTo(const Argument& label) {
  const std::size_t target = targetOf(label);
  if (target > current_) return arrivals_[target];
  const auto loop =
      std::find_if(loops_.begin(), loops_.end(), [&](const Loop& open) { return open.head == target; });
  ensure(loop != loops_.end(), "a backward branch lies in its loop");
  return loop->repeats;
}

void Processor::branch(const Argument& label, Operand condition, bool ifZero) {
  std::vector<Edge>& edges = edgesTo(label);
  const std::size_t target = targetOf(label);
  for (Loop& loop : loops_) {
    const bool steers = target <= loop.head || target >= loopEnds_.at(loop.head);
    if (steers) (std::holds_alternative<Value>(condition) ? loop.testsConstant : loop.testsLoaded) = true;
  }
  jump(edges, condition, ifZero);
}

void Processor::jump(std::vector<Edge>& edges, Operand condition, bool ifZero) {
  for (Loop& loop : loops_) loop.straight = false;
  const auto* known = std::get_if<Value>(&condition);
  if (!reachable_ || (known != nullptr && (*known == 0) != ifZero)) return;
  edges.push_back({code_.size(), state_});
  add(known != nullptr ? Jump{} : Jump{LabelId{}, condition, ifZero});
  reachable_ = known == nullptr;
}

void Processor::arrive(std::vector<Edge>& edges) {
  if (edges.empty()) return;
  if (!reachable_) state_ = edges[0].state;
  for (std::size_t slot = 0; slot < state_.size(); ++slot) {
    if (std::all_of(edges.begin(), edges.end(),
                    [&](const Edge& edge) { return edge.state[slot] == state_[slot]; }))
      continue;
    const Register joined = fresh();
    const auto copyOf = [&](Operand value) {
      return Compute{joined, Op::Copy, typeOfSlot(slot), value, Value{0}};
    };
    for (const Edge& edge : edges) copies_.emplace_back(edge.jump, copyOf(edge.state[slot]));
    if (reachable_) add(copyOf(state_[slot]));
    state_[slot] = joined;
  }
  const LabelId id = freshLabel();
  for (const Edge& edge : edges) std::get<Jump>(code_[edge.jump].action).target = id;
  add(Label{id});
  edges.clear();
  reachable_ = true;
}

void Processor::insertCopies() {
  if (copies_.empty()) return;
  std::stable_sort(copies_.begin(), copies_.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  Code merged;
  merged.reserve(code_.size() + copies_.size());
  auto copy = copies_.begin();
  for (std::size_t i = 0; i < code_.size(); ++i) {
    for (; copy != copies_.end() && copy->first == i; ++copy)
      merged.push_back({copy->second, code_[i].span, std::nullopt});
    merged.push_back(std::move(code_[i]));
  }
  code_ = std::move(merged);
}

}  // namespace jmm::litmus
