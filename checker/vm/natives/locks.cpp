// The summary of an unfair ReentrantLock and its conditions. It keeps the lock's count and owner in the JDK's
// own fields, so all that only reads those runs as bytecode, and it leaves out the queue. Arriving threads
// may take the lock in any order, as they may before they have queued; signalled ones keep theirs.
//
// A CountDownLatch and an unfair Semaphore leave out their queues likewise.

#include <limits>

#include "checker/vm/natives/atomics.hpp"
#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

constexpr std::string_view kLocks = "jmmcheck/vm/Locks";

bool isUnfairLock(const Runtime& vm, Ref sync) { return &vm.heap.classOf(sync) == vm.lockFields.unfair; }

bool isLatch(const Runtime& vm, Ref sync) {
  return vm.heap.classOf(sync).name == "java/util/concurrent/CountDownLatch$Sync";
}

bool isUnfairSemaphore(const Runtime& vm, Ref sync) {
  return vm.heap.classOf(sync).name == "java/util/concurrent/Semaphore$NonfairSync";
}

bool isSummarised(const Runtime& vm, Ref sync) {
  return !vm.habits.has(Habit::InspectsLocks) &&
         (isUnfairLock(vm, sync) || isLatch(vm, sync) || isUnfairSemaphore(vm, sync));
}

/// The fields of one lock.
struct Sync {
  Sync(Call& call, Ref object)
      : vm(call.vm),
        count(Access::to(*vm.lockFields.count, vm.objects.checked(object, *vm.lockFields.count->holder))),
        owner(object + vm.lockFields.owner->offset),
        self(vm.heap[call.thread.control + kJavaThread]) {}

  [[nodiscard]] Access as(Access::Role role) const {
    Access access = count;
    access.role = role;
    return access;
  }
  [[nodiscard]] bool isMine() const { return vm.heap[owner] == self; }
  void requireMine() const {
    if (!isMine()) throw JavaError{"java/lang/IllegalMonitorStateException", ""};
  }

  void free(Call& call) const {
    if (vm.memory.stopsBefore(as(Access::Role::Frees))) return call.stops();
    vm.heap.set(owner, 0, true);
    vm.memory.write(as(Access::Role::Frees), 0);
  }

  Runtime& vm;
  Access count;
  Cell owner;
  Slot self;
};

Wake take(Call& call, const Patience& patience) {
  const Sync sync(call, call.ref(0));
  Runtime& vm = call.vm;
  const Slot count = vm.heap[sync.count.cell];
  if (sync.isMine()) {
    vm.heap.set(sync.count.cell, count + 1);
    return Wake::Open;
  }
  const bool hasPermits = isUnfairSemaphore(vm, call.ref(0));
  const Wake wake = vm.waits.await(
      {hasPermits ? Gate::Opens::WhenPositive : Gate::Opens::WhenZero, sync.as(Access::Role::Waits)},
      patience);
  if (wake == Wake::NotYet) call.stops();
  if (wake != Wake::Open || isLatch(vm, call.ref(0))) return wake;
  vm.memory.write(sync.as(Access::Role::Waits), hasPermits ? count - 1 : 1);
  if (!hasPermits) vm.heap.set(sync.owner, sync.self, true);
  return wake;
}

void lock(Call& call) {
  if (!isSummarised(call.vm, call.object(0))) return call.declines();
  take(call, {});
}

void release(Call& call) {
  Runtime& vm = call.vm;
  if (!isSummarised(vm, call.object(0))) return call.declines();
  const Sync sync(call, call.ref(0));
  sync.requireMine();
  if (vm.heap[sync.count.cell] > 1) return vm.heap.set(sync.count.cell, vm.heap[sync.count.cell] - 1);
  sync.free(call);
  call.returns(true);
}

void releaseShared(Call& call) {
  Runtime& vm = call.vm;
  if (!isSummarised(vm, call.object(0))) return call.declines();
  const Access count = Sync(call, call.ref(0)).count;
  const bool countsDown = isLatch(vm, call.ref(0));
  // The bytecode knows what to do at either end of the range.
  if (countsDown ? vm.heap[count.cell] == 0
                 : vm.heap[count.cell] + call[1] > std::numeric_limits<std::int32_t>::max())
    return call.declines();
  perform(call, {Atomic::Kind::Add, Mode::Volatile}, {count, count.type}, countsDown ? -1 : call[1], 0);
  call.returns(true);
}

// A pool's Worker is a lock that only its own thread waits for, and that its holder cannot take again.
void lockWorker(Call& call) {
  if (call.vm.habits.has(Habit::InspectsLocks)) return call.declines();
  take(call, {});
}

void unlockWorker(Call& call) {
  Runtime& vm = call.vm;
  if (vm.habits.has(Habit::InspectsLocks)) return call.declines();
  Sync(call, call.object(0)).free(call);
}

/// A negative number of nanoseconds is for ever.
Patience patienceOf(bool isInterruptible, Slot nanos) {
  return {isInterruptible, false, nanos < 0 ? std::nullopt : std::optional(nanos)};
}

Ref syncOf(Call& call) { return call.vm.objects.getRef(call.ref(0), "this$0"); }

/// (Object condition, boolean isInterruptible, long nanos)
void await(Call& call) {
  Runtime& vm = call.vm;
  const Sync sync(call, syncOf(call));
  if (!vm.waits.isInWait(call.thread)) sync.requireMine();
  const Wake wake = vm.waits.waitIn(call.ref(0), sync.count, patienceOf(call[1] != 0, call[2]));
  call.returns(static_cast<int>(wake));
  if (wake != Wake::NotYet) return vm.heap.set(sync.owner, sync.self, true);
  if (vm.waits.isInWait(call.thread) && sync.isMine()) vm.heap.set(sync.owner, 0, true);
  call.stops();
}

void signal(Call& call) {
  if (!isSummarised(call.vm, syncOf(call))) return call.declines();
  Sync(call, syncOf(call)).requireMine();
  if (!call.vm.waits.notify(call.ref(0), call.method.name == "signalAll", true)) call.stops();
}

/// Hands the call to the method of that name and as many arguments in Locks.java.
void forward(Call& call, Ref sync) {
  if (!isSummarised(call.vm, sync)) return call.declines();
  for (Method& method : call.vm.classes.load(kLocks).methods) {
    if (method.name == call.method.name && method.argumentSlots == call.method.argumentSlots) {
      return call.continuesIn(method, {call[0], call[1], call[2], call[3]});
    }
  }
}

void forwardLock(Call& call) { forward(call, call.object(0)); }

void forwardShared(Call& call) {
  // A thread that waits for several permits holds up those that queue behind it.
  if (call[1] != 1 && isUnfairSemaphore(call.vm, call.object(0))) call.vm.habits.notice(Habit::InspectsLocks);
  forward(call, call.object(0));
}

void forwardCondition(Call& call) {
  // A ForkJoinPool starts a spare thread for a worker that waits on a condition.
  const Class& thread = call.vm.heap.classOf(call.vm.heap.referenceAt(call.thread.control + kJavaThread));
  const auto isWorker = [](const Class* one) {
    return one->name == "java/util/concurrent/ForkJoinWorkerThread";
  };
  if (isUnfairLock(call.vm, syncOf(call)) && std::ranges::any_of(thread.ancestors, isWorker)) {
    call.vm.habits.notice(Habit::InspectsLocks);
  }
  forward(call, syncOf(call));
}

void inspectQueue(Call& call) {
  if (isSummarised(call.vm, call.object(0)) ||
      call.vm.heap.classOf(call.ref(0))
          .name.starts_with("java/util/concurrent/locks/ReentrantReadWriteLock$"))
    call.vm.habits.notice(Habit::InspectsLocks);
  call.declines();
}

void inspectThread(Call& call) {
  if (call.isByProgram("java/util/concurrent/locks/LockSupport")) call.vm.habits.notice(Habit::InspectsLocks);
  call.declines();
}

}  // namespace

Bindings lockNatives() {
  return {
      {"java/util/concurrent/locks/ReentrantLock$Sync.lock", lock},
      {"java/util/concurrent/locks/ReentrantLock$Sync.lockInterruptibly", forwardLock},
      {"java/util/concurrent/locks/ReentrantLock$Sync.tryLockNanos", forwardLock},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.release", release},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.releaseShared", releaseShared},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.acquireShared", forwardShared},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.acquireSharedInterruptibly", forwardShared},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.tryAcquireSharedNanos", forwardShared},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject.await", forwardCondition},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject.awaitNanos", forwardCondition},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject.awaitUntil", forwardCondition},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject.awaitUninterruptibly",
       forwardCondition},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject.signal", signal},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject.signalAll", signal},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.hasQueuedThreads", inspectQueue},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.isQueued", inspectQueue},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.getQueueLength", inspectQueue},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.getQueuedThreads", inspectQueue},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.hasWaiters", inspectQueue},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.getWaitQueueLength", inspectQueue},
      {"java/util/concurrent/locks/AbstractQueuedSynchronizer.getWaitingThreads", inspectQueue},
      {"java/util/concurrent/ThreadPoolExecutor$Worker.lock", lockWorker},
      {"java/util/concurrent/ThreadPoolExecutor$Worker.unlock", unlockWorker},
      {"java/util/concurrent/locks/LockSupport.getBlocker", inspectThread},
      {"jmmcheck/vm/Locks.take",
       [](Call& call) { call.returns(static_cast<int>(take(call, patienceOf(call[1] != 0, call[2])))); }},
      {"jmmcheck/vm/Locks.waitOn", await},
  };
}

}  // namespace jmm::vm
