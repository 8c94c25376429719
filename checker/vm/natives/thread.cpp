// java.lang.Thread. A Thread's `eetop` is its thread's index plus one while it is alive, and the gate of a
// join.

#include "checker/vm/calls.hpp"
#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

using Role = Access::Role;

// The JDK's threadStatus.
constexpr Slot kTerminated = 0x2, kRunnable = 0x5, kWaiting = 0x191, kTimedWaiting = 0x1A1, kBlocked = 0x401;

Access lifeOf(Runtime& vm, Ref object, Role role) {
  const Field& field = vm.classes.field("java/lang/Thread", "eetop");
  return Access::toSignal(vm.objects.checked(object, *field.holder), field.offset, role);
}

Access birthOf(const Thread& thread, Role role) {
  Access access = Access::toSignal(thread.control, kJavaThread, role);
  access.type = 'L';
  return access;
}

void start(Call& call) {
  Runtime& vm = call.vm;
  // The JDK's housekeeping threads wait for a collector, and there is none.
  const std::string& type = vm.heap.classOf(call.object(0)).name;
  if (type.starts_with("java/lang/ref/") ||
      (type == "jdk/internal/misc/InnocuousThread" && call.thread.top().isOneStep))
    return;
  if (vm.memory.observer() == nullptr && call.thread.top().isOneStep) {
    throw Unsupported{"a thread that the JDK starts while it initialises a class"};
  }
  if (vm.memory.observer() == nullptr || vm.memory.stopsBefore(birthOf(vm.threads.next(), Role::Frees))) {
    return call.stops();
  }
  if (type.ends_with("VirtualThread")) vm.relyOn(Reliance::VirtualThreads);
  Thread& thread = vm.threads.add();
  const std::array<Slot, 1> arguments{call[0]};
  Calls(vm).start(thread, vm.classes.method("jmmcheck/vm/Threads", "run"), arguments);
  attachThread(vm, thread, call.ref(0));
  const Site site = vm.siteOf(call.thread);
  vm.heap.setUnhashed(thread.control + kStartedAt,
                      site.method != nullptr ? Slot{site.method->id} << 32 | site.line : 0);
}

void begin(Call& call) { call.vm.memory.read(birthOf(call.thread, Role::Waits)); }

void terminate(Call& call) {
  Runtime& vm = call.vm;
  const Ref object = vm.heap.referenceAt(call.thread.control + kJavaThread);
  const Access life = lifeOf(vm, object, Role::Frees);
  const Access ended = Access::toSignal(call.thread.control, kEnded, Role::Frees);
  if (vm.memory.stopsBefore(life)) return call.stops();
  vm.objects.put(vm.objects.fieldsOfThread(object), "threadStatus", kTerminated);
  vm.memory.write(ended, 1);
  vm.memory.write(life, 0);
  vm.heap.set(call.thread.control + kPermit, 0);
}

void isAlive(Call& call) {
  const Access life = lifeOf(call.vm, call.ref(0), Role::Data);
  if (call.vm.memory.stopsBefore(life)) return call.stops();
  call.returns(call.vm.memory.read(life) != 0);
}

/// (Thread, long nanos), where 0 is for ever. Returns whether it was interrupted.
void awaitEnd(Call& call) {
  Patience patience{true};
  if (call[1] != 0) patience.nanos = call[1];
  const Wake wake =
      call.vm.waits.await({Gate::Opens::WhenZero, lifeOf(call.vm, call.ref(0), Role::Waits)}, patience);
  if (wake == Wake::NotYet) return call.stops();
  call.returns(wake == Wake::Interrupted);
}

void join(Call& call) {
  Runtime& vm = call.vm;
  if (vm.habits.has(Habit::LocksThreads) || call[1] < 0) return call.declines();
  call.continuesIn(vm.classes.method("jmmcheck/vm/Threads", "join"), {call[0], call[1], 0});
}

/// (long nanos). Returns whether it was interrupted.
void sleep(Call& call) {
  const Wake wake = call.vm.waits.await({Gate::Opens::Never}, {true, false, call[0]});
  if (wake == Wake::NotYet) return call.stops();
  call.returns(wake == Wake::Interrupted);
}

/// (boolean idleWorkersMayStay)
void awaitOthers(Call& call) {
  Runtime& vm = call.vm;
  const Gate gate{call[0] != 0 ? Gate::Opens::WhenOthersIdle : Gate::Opens::WhenOthersEnded};
  if (vm.waits.await(gate, {}) == Wake::NotYet) return call.stops();
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    const Access ended = Access::toSignal(vm.threads[i].control, kEnded, Role::Waits);
    if (vm.heap[ended.cell] != 0) vm.memory.read(ended);
  }
}

// Looking at every thread conflicts with each start and each end.
void liveThreads(Call& call) {
  Runtime& vm = call.vm;
  if (call.needsOwnStep()) return;
  std::vector<Slot> live;
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    const Slot object = vm.memory.read(birthOf(vm.threads[i], Role::Data));
    if (vm.memory.read(Access::toSignal(vm.threads[i].control, kEnded, Role::Data)) == 0 && object != 0) {
      live.push_back(object);
    }
  }
  vm.memory.read(birthOf(vm.threads.next(), Role::Data));
  call.returns(vm.objects.makeArray("[Ljava/lang/Thread;", live));
}

/// (Thread): its threadStatus. A thread that has enlisted may not have blocked yet, until it has been seen
/// to.
void statusOf(Call& call) {
  Runtime& vm = call.vm;
  const Thread* thread = liveThreadOf(vm, call.ref(0));
  const bool isOther = thread != nullptr && thread != &call.thread;
  if (isOther) {
    for (const Habit habit :
         {Habit::ReadsStates, Habit::InspectsLocks, Habit::InspectsPools, Habit::LocksThreads})
      vm.habits.notice(habit);
    if (call.needsOwnStep()) return;
  }
  isAlive(call);
  if (call.end == Call::End::Stops) return;
  call.returns(vm.objects.get(vm.objects.fieldsOfThread(call.ref(0)), "threadStatus"));
  if (!isOther) return;
  const Access seen = Access::toSignal(thread->control, kSeenBlocked, Role::Data);
  const bool wasSeenBlocked = vm.memory.read(seen) != 0;
  const auto waiting = vm.waits.waitingOf(*thread);
  if (!waiting || waiting->opens >= Gate::Opens::WhenOthersEnded) return;
  if (waiting->opens != Gate::Opens::Never)
    vm.memory.read({waiting->object, waiting->gate, Access::kSignals, 'I', Mode::Opaque});
  const bool mayLag = waiting->isShut != wasSeenBlocked;
  const bool looksBlocked = waiting->isShut != (mayLag && vm.turn.choose(2, 1) == 1);
  vm.heap.set(seen.cell, looksBlocked ? 1 : 0);
  const bool isAtMonitor = waiting->opens == Gate::Opens::WhenZero && !waiting->isInSet;
  if (looksBlocked) call.returns(isAtMonitor ? kBlocked : waiting->isTimed ? kTimedWaiting : kWaiting);
}

void unpark(Call& call, Ref object) {
  Runtime& vm = call.vm;
  const Thread* thread = object != 0 ? liveThreadOf(vm, object) : nullptr;
  if (thread == nullptr) {
    // It has no effect before the start, so the two do not commute. After the end nothing can tell.
    if (object == 0 || vm.objects.get(vm.objects.fieldsOfThread(object), "threadStatus") != 0) return;
    const Access life = lifeOf(vm, object, Role::Data);
    if (vm.memory.stopsBefore(life)) return call.stops();
    vm.memory.read(life);
    return;
  }
  if (!vm.habits.parks(thread->index) && vm.memory.observer() != nullptr) return;
  const bool frees = vm.heap[thread->control + kPermit] == 0;
  const Access permit = Access::toSignal(thread->control, kPermit, frees ? Role::Frees : Role::Data);
  Access birth = birthOf(*thread, Role::Data);
  birth.mode = Mode::Opaque;
  if (vm.memory.stopsBefore(permit)) return call.stops();
  vm.memory.read(birth);
  vm.memory.write(permit, 1);
}

/// (Unsafe, boolean isAbsolute, long time)
void park(Call& call) {
  Runtime& vm = call.vm;
  // The JDK's own loops come through a spurious return unchanged.
  Patience patience{true, call.isByProgram("java/util/concurrent/locks/LockSupport")};
  vm.habits.noticePark(call.thread.index);
  if (patience.wakesSpuriously) vm.habits.notice(Habit::InspectsLocks);
  if (call[1] != 0) {
    const Slot left =
        std::clamp<Slot>(call[2] - kFirstMillis - vm.waits.clockOf(call.thread), 0, Slot{1} << 43);
    patience.nanos = left * kNanosInMilli;
  } else if (call[2] != 0) {
    patience.nanos = std::max<Slot>(call[2], 0);
  }
  const Access permit = Access::toSignal(call.thread.control, kPermit, Role::Waits);
  const Wake wake = vm.waits.await({Gate::Opens::WhenSet, permit}, patience);
  if (wake == Wake::NotYet) return call.stops();
  if (wake == Wake::Open) vm.memory.write(permit, 0);
}

// A thread that waits for a real lock hides its interrupt for the time being.
void isInterrupted(Call& call) {
  if (call[0] != call.vm.heap[call.thread.control + kJavaThread] && call.isByProgram("java/lang/Thread")) {
    call.vm.habits.notice(Habit::InspectsLocks);
  }
  call.declines();
}

void currentThread(Call& call) { call.returns(call.vm.heap[call.thread.control + kJavaThread]); }

}  // namespace

Thread* liveThreadOf(Runtime& vm, Ref object) {
  const auto index = static_cast<std::size_t>(vm.heap[lifeOf(vm, object, Role::Data).cell] - 1);
  return index < vm.threads.size() ? &vm.threads[index] : nullptr;
}

void attachThread(Runtime& vm, Thread& thread, Ref object) {
  const Ref holder = vm.objects.fieldsOfThread(object);
  vm.objects.put(holder, "threadStatus", kRunnable);
  vm.heap.set(thread.control + kIsDaemon, vm.objects.get(holder, "daemon"));
  vm.waits.setClock(thread, vm.waits.clockOf(*vm.turn.thread));
  vm.memory.write(lifeOf(vm, object, Role::Data), thread.index + 1);
  vm.memory.write(birthOf(thread, Role::Frees), object);
}

Bindings threadNatives() {
  return {
      {"java/lang/Thread.currentThread", currentThread},
      {"java/lang/Thread.currentCarrierThread", currentThread},
      {"java/lang/Thread.start0", start},
      {"java/lang/Thread.isAlive", isAlive},
      {"java/lang/Thread.alive", isAlive},
      {"java/lang/Thread.join(J)", join},
      {"java/lang/Thread.isInterrupted", isInterrupted},
      {"java/lang/Thread.interrupt0", [](Call& call) { unpark(call, call.ref(0)); }},
      {"java/lang/Thread.holdsLock",
       [](Call& call) { call.returns(call.vm.waits.holds(call.thread, call.object(0))); }},
      {"java/lang/Thread.getThreads", liveThreads},
      {"java/lang/Thread.getNextThreadIdOffset", [](Call& call) { call.returns(Slot{kNextThreadId}); }},
      {"java/lang/Thread.yield", doNothing},
      {"java/lang/Thread.onSpinWait", doNothing},
      {"java/lang/Thread.setPriority0", doNothing},
      {"java/lang/Thread.setNativeName", doNothing},
      {"java/lang/Thread.clearInterruptEvent", doNothing},
      {"java/lang/Thread.ensureMaterializedForStackWalk", doNothing},
      {"java/lang/Thread.findScopedValueBindings", doNothing},
      {"java/lang/Thread.scopedValueCache", doNothing},
      {"java/lang/Thread.setScopedValueCache", doNothing},
      // JDK 17's groups list their threads under a lock. Threads.java asks the machine instead, as later ones
      // do.
      {"java/lang/ThreadGroup.add(Ljava/lang/Thread;", doNothing},
      {"java/lang/ThreadGroup.addUnstarted", doNothing},
      {"java/lang/ThreadGroup.threadTerminated", doNothing},
      {"java/lang/ThreadGroup.threadStartFailed", doNothing},
      {"jdk/internal/misc/Unsafe.park", park},
      {"jdk/internal/misc/Unsafe.unpark", [](Call& call) { unpark(call, call.ref(1)); }},
      {"jmmcheck/vm/Threads.begin", begin},
      {"jmmcheck/vm/Threads.terminate", terminate},
      {"jmmcheck/vm/Threads.awaitEnd", awaitEnd},
      {"jmmcheck/vm/Threads.awaitOthers", awaitOthers},
      {"jmmcheck/vm/Threads.sleepFor", sleep},
      {"jmmcheck/vm/Threads.live", liveThreads},
      {"jmmcheck/vm/Threads.statusOf", statusOf},
      {"jmmcheck/vm/Threads.areLocked",
       [](Call& call) { call.returns(call.vm.habits.has(Habit::LocksThreads)); }},
  };
}

}  // namespace jmm::vm
