#include "checker/vm/steering.hpp"

#include "checker/vm/stored_errors.hpp"

namespace jmm::vm {
namespace {

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// Whether a value that is passed to it reaches only a sleep, a time-out or the output.
bool isSink(const Method& method) {
  const std::string& holder = method.holder->name;
  if (method.result == 'J' && method.name != "awaitNanos") return false;
  return startsWithAny(holder, {"java/io/PrintStream", "java/util/logging/", "java/util/Timer"}) ||
         (holder.starts_with("java/") &&
          (method.descriptor.find("Ljava/util/concurrent/TimeUnit;") != std::string_view::npos ||
           startsWithAny(method.name, {"sleep", "wait", "await", "park", "timedWait", "timedJoin"}) ||
           (method.name == "join" && holder == "java/lang/Thread")));
}

/// The slots from `first` on get these bits. Those past the last bit share it, and never clear it.
void setFrom(Frame& frame, std::size_t first, std::uint64_t bits) {
  if (first < 62) frame.tainted &= (Calls::taintOf(first) - 1) | Calls::kTaintedResult;
  for (std::size_t slot = first; bits != 0; bits >>= 1, ++slot)
    frame.tainted |= (bits & 1) != 0 ? Calls::taintOf(slot) : 0;
}

}  // namespace

void taintContents(Runtime& vm, Ref object) {
  if (object == 0) return;
  const Class& type = vm.heap.classOf(object);
  const bool isFixed = vm.objects.typeInBox(object) != 0 ||
                       (type.depth > 1 && type.ancestors[1]->name == "java/lang/Enum") ||
                       type.name == "java/lang/String" || type.name == "java/lang/Class";
  if (!isFixed) vm.heap.raise(object, Heap::kTainted);
}

Steering::Operands Steering::operandsOf(const Frame& frame) const {
  const Code& code = *frame.method->code;
  const Slot* slots = &vm_.turn.thread->slots[frame.base];
  const auto kinds = code.kindsAt(frame.index());
  Operands operands{kinds.size() - code.facts[frame.index()].pops};
  operands.deepest = slots[operands.first];
  for (std::size_t slot = operands.first; slot < kinds.size(); ++slot) {
    const bool isTainted = (frame.tainted & Calls::taintOf(slot)) != 0;
    if (isTainted) operands.bits |= Calls::taintOf(slot - operands.first);
    if (kinds[slot] != SlotKind::Reference || slots[slot] == 0) continue;
    if (isTainted) operands.taintedReferences.push_back(static_cast<Ref>(slots[slot]));
    operands.hasTaintedObject |= vm_.heap.has(static_cast<Ref>(slots[slot]), Heap::kTainted);
  }
  return operands;
}

// The JDK calls back, as a stream of random numbers does.
void Steering::taintParameters(Frame& frame) const {
  const auto& frames = vm_.turn.thread->frames;
  for (auto caller = frames.rbegin() + 1;
       caller != frames.rend() && caller->method->holder->origin == Origin::Jdk; ++caller) {
    if ((caller->tainted & Calls::kTaintedResult) == 0) continue;
    for (std::size_t slot = frame.method->is(classfile::kStatic) ? 0 : 1; slot < frame.method->argumentSlots;
         ++slot) {
      frame.tainted |= Calls::taintOf(slot);
    }
  }
}

void Steering::afterCall(std::size_t depth, const Instruction& call, const Operands& operands) {
  Thread& thread = *vm_.turn.thread;
  Frame* callee = thread.frames.size() > depth ? &thread.top() : nullptr;
  if (callee != nullptr && callee->method->holder->origin != Origin::Jdk) {
    callee->tainted = operands.bits;
    return;
  }
  const Method& method = *call.method;
  // A draw that the machine made itself has said whether it is tainted.
  const bool isDraw = callee == nullptr && method.name.starts_with("next");
  if (isSink(method) || (operands.bits == 0 && (isDraw || !operands.hasTaintedObject))) return;
  if (callee != nullptr) {
    callee->tainted |= Calls::kTaintedResult;
  } else {
    thread.top().tainted |= Calls::taintOf(operands.first);
  }
  if (!method.is(classfile::kStatic)) taintContents(vm_, static_cast<Ref>(operands.deepest));
  for (const Ref argument : operands.taintedReferences) vm_.heap.raise(argument, Heap::kTainted);
}

std::uint64_t Steering::afterOther(Frame& frame, const Instruction& done, const Operands& operands) {
  const bool any = operands.bits != 0;
  const auto owner = static_cast<Ref>(operands.deepest);
  if (Code::isBranch(done.op) || done.op == Op::Switch) {
    if (any && frame.method->holder->origin == Origin::User) {
      vm_.habits.notice(Habit::IsSteered);
      if (!vm_.steered)
        vm_.steered = {frame.method, frame.method->code->lineAt(frame.method->code->indexOf(&done))};
    }
    return 0;
  }
  if (isShuffle(done.op)) {
    std::uint64_t bits = 0;
    const std::string_view pushes = shuffleOf(done.op).pushes;
    for (std::size_t i = 0; i < pushes.size(); ++i) bits |= (operands.bits >> (pushes[i] - '0') & 1) << i;
    return bits;
  }
  if (isElementStore(done.op) && any) taintContents(vm_, owner);
  if (isElementLoad(done.op)) return any || operands.hasTaintedObject ? 1 : 0;
  switch (done.op) {
    case Op::Load: return (frame.tainted & Calls::taintOf(done.operand)) != 0 ? 1 : 0;
    case Op::Store:
    case Op::StoreWide:
      if (done.operand < 62) frame.tainted &= ~Calls::taintOf(done.operand);
      if (any) frame.tainted |= Calls::taintOf(done.operand);
      return 0;
    case Op::PutField:
    case Op::PutStatic:
      if (any && !variables_[done.field->variable]) {
        variables_[done.field->variable] = true;
        ++tainted_;
      }
      return 0;
    case Op::GetField:
    case Op::GetStatic: return any || variables_[done.field->variable] ? 1 : 0;
    default: return any && !isElementStore(done.op) ? 1 : 0;
  }
}

Stop Steering::step(Interpreter& interpreter) {
  Thread& thread = *vm_.turn.thread;
  const std::size_t depth = thread.frames.size();
  Frame& before = thread.top();
  const Instruction& one = *before.at;
  if (!before.method->holder->isHidden) noteErrorsInHand(vm_);
  if (before.index() == 0) taintParameters(before);
  const Operands operands = operandsOf(before);
  const std::uint64_t saved = before.tainted;
  if (one.op == Op::ReturnValue && operands.bits != 0) {
    before.tainted |= Calls::kTaintedResult;
    for (const Ref result : operands.taintedReferences) vm_.heap.raise(result, Heap::kTainted);
  }
  setFrom(before, operands.first, 0);
  const Stop stop = interpreter.runOneInstruction();
  if (thread.frames.size() < depth || one.op == Op::Throw) return stop;
  Frame& frame = thread.frames[depth - 1];
  if (stop == Stop::Switch || (thread.frames.size() > depth && thread.top().isDetour)) {
    frame.tainted = saved;
  } else if (isInvoke(one.op)) {
    afterCall(depth, one, operands);
  } else {
    setFrom(frame, operands.first, afterOther(frame, one, operands));
  }
  return stop;
}

}  // namespace jmm::vm
