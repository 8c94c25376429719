#include "checker/vm/calls.hpp"

#include <fmt/format.h>

#include "checker/vm/call.hpp"
#include "checker/vm/steering.hpp"
#include "checker/vm/stored_errors.hpp"
#include "core/result/errors.hpp"

namespace jmm::vm {
namespace {

void taintResult(Frame& caller, std::size_t slot) {
  const bool isOpaque = caller.method->holder->origin == Origin::Jdk;
  caller.tainted |= isOpaque ? Calls::kTaintedResult : Calls::taintOf(slot - caller.base);
}

[[noreturn]] void overflow(Runtime& vm, const Thread& thread) {
  const Ref self = vm.heap.referenceAt(thread.control + kJavaThread);
  if (self != 0 && vm.objects.get(vm.objects.fieldsOfThread(self), "stackSize") > 0) {
    throw LimitReached(
        fmt::format("a thread with a stack size of its own passes the limit of {} frames", kMaxFrames));
  }
  if (!vm.guesses.overflow) vm.guesses.overflow = vm.siteOf(thread);
  throw JavaError{"java/lang/StackOverflowError", ""};
}

/// The frames past the limit are those that make the error.
void checkDepth(Runtime& vm, const Thread& thread) {
  if (thread.frames.size() == kMaxFrames) overflow(vm, thread);
}

}  // namespace

Calls::Calls(Runtime& runtime) : vm_(runtime), throwable_(runtime.classes.load("java/lang/Throwable")) {}

void Calls::push(Thread& thread, Method& method, std::uint32_t base) {
  Code& code = method.code ? *method.code : vm_.linker.codeOf(method);
  // A native may continue in a method with more arguments than its own.
  constexpr std::size_t kSpare = 8;
  if (base + code.width + kSpare > thread.slots.size()) {
    if (base * sizeof(Slot) > vm_.settings.memoryBytes / 8) {
      throw LimitReached("a thread's stack is larger than the memory limit allows; raise --memory");
    }
    thread.slots.resize(2 * (base + code.width + kSpare));
  }
  Frame frame{&method, code.instructions.data(), 0, 0, base};
  const Class& holder = *method.holder;
  if (!thread.frames.empty()) {
    const Frame& caller = thread.top();
    frame.callers = caller.context();
    frame.user = caller.user;
    if (holder.origin == Origin::Jdk && method.grouping != Grouping::Leaves) frame.group = caller.group;
    const bool isInLock = method.grouping == Grouping::StartsInLock;
    if ((method.grouping == Grouping::Starts || isInLock) && frame.group == 0 &&
        !vm_.habits.has(isInLock ? Habit::InspectsLocks : Habit::InspectsPools)) {
      frame.group = static_cast<std::uint16_t>(thread.frames.size());
      vm_.turn.isInGroup = false;
      vm_.relyOn(isInLock ? Reliance::ReadWriteLocks : Reliance::Pools);
    }
    frame.isOneStep = caller.isOneStep && holder.origin == Origin::Jdk;
  }
  if (method.switching != Switching::AsCaller) frame.isOneStep = method.switching == Switching::Never;
  if (holder.origin == Origin::User && !holder.isHidden)
    frame.user = static_cast<std::int32_t>(thread.frames.size());
  thread.frames.push_back(frame);
  ++vm_.turn.ticks;
}

void Calls::start(Thread& thread, Method& method, std::span<const Slot> arguments) {
  if (!method.bound) vm_.linker.bind(method);
  push(thread, method, 0);
  std::ranges::copy(arguments, thread.slots.begin());
}

void Calls::detour(Method& method, Slot argument) {
  Thread& thread = *vm_.turn.thread;
  if (thread.frames.size() > kMaxFrames + 500)
    throw LimitReached("the stack overflows while an error is made");
  if (!method.bound) vm_.linker.bind(method);
  const std::uint32_t base = thread.top().base + thread.top().at->top;
  push(thread, method, base);
  thread.top().isDetour = true;
  thread.slots[base] = argument;
}

Calls::Next Calls::initialise(Class& type) {
  switch (vm_.initialisation.use(type)) {
    case Initialisation::Use::Ready: return Next::Proceed;
    case Initialisation::Use::MustStop: return Next::Stop;
    case Initialisation::Use::MustInitialise: break;
  }
  detour(vm_.initialisation.procedureFor(type), vm_.objects.mirrorOf(type));
  return Next::OtherFrame;
}

void Calls::raise(const JavaError& error) {
  detour(vm_.adapters.thrower(error.type), error.message.empty() ? 0 : vm_.objects.makeString(error.message));
}

Calls::Next Calls::invoke(Method& method) {
  Thread& thread = *vm_.turn.thread;
  if (!method.holder->isReady && method.is(classfile::kStatic)) {
    if (const Next next = initialise(*method.holder); next != Next::Proceed) return next;
  }
  if (!method.bound) vm_.linker.bind(method);
  const std::uint32_t base = thread.top().base + thread.top().at->top - method.argumentSlots;
  bool isTainted = false;
  if (method.native != nullptr) {
    Call call(vm_, method, &thread.slots[base]);
    method.native(call);
    isTainted = call.isTainted;
    vm_.inspectsProgram |= isTainted;
    switch (call.end) {
      case Call::End::Returns:
        thread.slots[base] = call.result;
        if (isTainted) taintResult(thread.top(), base);
        return Next::Proceed;
      case Call::End::Stops: return Next::Stop;
      case Call::End::Continues:
        checkDepth(vm_, thread);
        if (!call.next->bound) vm_.linker.bind(*call.next);
        push(thread, *call.next, base);
        std::copy_n(call.nextSlots.begin(), call.next->argumentSlots, &thread.slots[base]);
        return Next::OtherFrame;
      case Call::End::Declines: break;
    }
  }
  if (method.standIn != nullptr) return invoke(*method.standIn);
  checkDepth(vm_, thread);
  Ref monitor = 0;
  if (method.is(classfile::kSynchronized)) {
    monitor = method.is(classfile::kStatic) ? vm_.objects.mirrorOf(*method.holder)
                                            : static_cast<Ref>(thread.slots[base]);
    if (!vm_.waits.enterMonitor(monitor, *method.holder)) return Next::Stop;
  }
  push(thread, method, base);
  thread.top().monitor = monitor;
  if (isTainted) thread.top().tainted = kTaintedResult;
  return Next::OtherFrame;
}

void Calls::pop(Thread& thread) {
  thread.frames.pop_back();
  // A recursive caller may come to the same instruction with no tick in between.
  vm_.turn.endHead();
  vm_.threads.save(thread);
}

bool Calls::leave(bool hasResult) {
  Thread& thread = *vm_.turn.thread;
  const Frame frame = thread.top();
  if (frame.monitor != 0 && !vm_.waits.tryExitMonitor(frame.monitor)) return false;
  if (frame.frozen != 0) vm_.memory.freeze(frame.frozen, *frame.method->holder);
  const Slot result =
      hasResult ? thread.slots[frame.base + frame.at->top - slotsOf(frame.method->result)] : 0;
  const auto first = static_cast<Ref>(thread.slots[frame.base]);
  pop(thread);
  if (thread.frames.empty()) {
    lastResult = result;
    return true;
  }
  if (frame.isDetour) return true;
  thread.slots[frame.base] = result;
  ++thread.top().at;
  if ((frame.tainted & kTaintedResult) == 0) return true;
  taintResult(thread.top(), frame.base);
  const bool reachesProgram =
      frame.method->name == "<init>" || thread.top().method->holder->origin != Origin::Jdk;
  if (!hasResult && reachesProgram && frame.method->code->keepsFirstReference) taintContents(vm_, first);
  return true;
}

const classfile::Handler* Calls::handlerFor(const Frame& frame, const Class& thrown) const {
  const std::size_t index = frame.index();
  for (const classfile::Handler& handler : frame.method->code->source.handlers) {
    if (index < handler.start || index >= handler.end) continue;
    if (handler.type == 0) return &handler;
    const std::string_view name = frame.method->holder->file->className(handler.type);
    if (std::ranges::any_of(thrown.ancestors, [&](const Class* one) { return one->name == name; }))
      return &handler;
  }
  return nullptr;
}

void Calls::unwind(Ref exception) {
  Thread& thread = *vm_.turn.thread;
  const Class& thrown = vm_.heap.classOf(vm_.objects.checked(exception, throwable_));
  ++vm_.turn.ticks;
  while (!thread.frames.empty()) {
    Frame& frame = thread.top();
    Code& code = *frame.method->code;
    if (const classfile::Handler* handler = handlerFor(frame, thrown)) {
      if (handler->type != 0) noteIfStored(vm_, *frame.method->holder, exception);
      thread.slots[frame.base + code.source.maxLocals] = exception;
      frame.at = &code.instructions[handler->target];
      return;
    }
    if (frame.monitor != 0 && vm_.waits.holds(thread, frame.monitor)) vm_.waits.exitMonitor(frame.monitor);
    pop(thread);
  }
  escaped = exception;
}

}  // namespace jmm::vm
