#include "checker/vm/steering.hpp"

#include "checker/vm/stored_errors.hpp"

namespace jmm::vm {
namespace {

// As bits of operand slots.
constexpr std::uint64_t kReceiver = 0b1;
constexpr std::uint64_t kFirstArgument = 0b10;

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

/// The operand slots of a call into the JDK that choose an element, a lock, a thread or whether to call back.
std::uint64_t choosersOf(const Method& method) {
  const std::string& holder = method.holder->name;
  if (startsWithAny(holder, {"java/util/concurrent/locks/", "java/util/concurrent/Semaphore",
                             "java/util/concurrent/CountDownLatch"}) ||
      holder == "java/lang/Thread")
    return kReceiver;
  const bool hasElements =
      holder.ends_with("List") || holder.ends_with("Vector") || holder.ends_with("Array");
  return (hasElements && method.descriptor.starts_with("(I")) ||
                 startsWithAny(method.name, {"charAt", "substring", "compute", "merge"})
             ? kFirstArgument
             : 0;
}

/// The operand slots that decide whether the instruction jumps or throws, or what it works on.
std::uint64_t decidersOf(Op op) {
  constexpr std::uint64_t kAll = ~std::uint64_t{0};
  if (Code::isBranch(op)) return kAll;
  if (isElementLoad(op) || isElementStore(op)) return 0b10;
  switch (op) {
    case Op::Switch:
    case Op::NewPrimitiveArray:
    case Op::NewArray:
    case Op::NewArrays: return kAll;
    case Op::IDiv:
    case Op::IRem: return 0b10;
    case Op::LDiv:
    case Op::LRem: return 0b1100;
    case Op::GetField:
    case Op::PutField:
    case Op::MonitorEnter: return 0b1;
    default: return 0;
  }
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

void Steering::noteSteering(const Frame& frame, const Instruction& done) {
  if (frame.method->holder->origin != Origin::User) return;
  vm_.habits.notice(Habit::IsSteered);
  const Code& code = *frame.method->code;
  if (!vm_.guesses.steered) vm_.guesses.steered = {frame.method, code.lineAt(code.indexOf(&done))};
}

void Steering::afterCall(std::size_t depth, const Instruction& call, const Operands& operands) {
  Thread& thread = *vm_.turn.thread;
  Frame* callee = thread.frames.size() > depth ? &thread.top() : nullptr;
  const Method& method = *call.method;
  const bool isFollowed = callee != nullptr && callee->method->holder->origin != Origin::Jdk;
  if (operands.bits != 0 && !method.is(classfile::kStatic)) {
    const std::uint64_t choosers = isFollowed ? kReceiver : choosersOf(method);
    if ((operands.bits & choosers) != 0) noteSteering(thread.frames[depth - 1], call);
  }
  if (isFollowed) {
    callee->tainted = operands.bits;
    return;
  }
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
  if ((operands.bits & decidersOf(done.op)) != 0) noteSteering(frame, done);
  if (Code::isBranch(done.op) || done.op == Op::Switch) return 0;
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
