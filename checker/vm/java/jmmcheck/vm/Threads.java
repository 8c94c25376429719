package jmmcheck.vm;

import java.util.ArrayList;
import java.util.List;

/** The life of a thread, and the waits that throw when it is interrupted. */
final class Threads {
  private Threads() {}

  private static native void begin();

  private static native void terminate();

  /** Whether the program uses the monitor of a Thread. */
  private static native boolean areLocked();

  /** Whether it was notified. Here and in awaitEnd, no time at all means for ever. */
  private static native boolean waitOn(Object monitor, long nanos);

  // These two return whether they were interrupted.
  private static native boolean awaitEnd(Thread thread, long nanos);

  private static native boolean sleepFor(long nanos);

  static native void awaitOthers(boolean idleWorkersMayStay);

  private static native Thread[] live();

  private static native int statusOf(Thread thread);

  @Alias("java/lang/Thread.dispatchUncaughtException")
  private static native void dispatch(Thread thread, Throwable uncaught);

  @Alias("java/lang/Thread.exit")
  private static native void exit(Thread thread);

  @Alias("jdk/internal/misc/VM.toThreadState")
  private static native Thread.State stateOf(int status);

  @Alias("java/lang/Thread.threadState")
  private static native Thread.State plainStateOf(Thread thread);

  /** The first frame of each thread that the program starts. */
  static void run(Thread self) {
    begin();
    try {
      self.run();
    } catch (Throwable uncaught) {
      report(self, uncaught);
    }
    end(self);
  }

  static void report(Thread self, Throwable uncaught) {
    try {
      dispatch(self, uncaught);
    } catch (Throwable fromHandler) {
      Vm.fail(fromHandler);
    }
  }

  static void end(Thread self) {
    exit(self);
    if (!areLocked()) {
      terminate();
      return;
    }
    synchronized (self) {
      terminate();
      self.notifyAll();
    }
  }

  @Replaces("java/lang/ThreadGroup.uncaughtException")
  static void uncaughtException(ThreadGroup group, Thread thread, Throwable uncaught) {
    Thread.UncaughtExceptionHandler next = group.getParent();
    if (next == null) next = Thread.getDefaultUncaughtExceptionHandler();
    if (next == null) {
      Vm.fail(uncaught);
    } else {
      next.uncaughtException(thread, uncaught);
    }
  }

  private static long nanosIn(long millis) {
    if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
    return millis > Long.MAX_VALUE / 1_000_000 ? Long.MAX_VALUE : millis * 1_000_000;
  }

  static InterruptedException interruption(String message) {
    Thread.interrupted();
    return new InterruptedException(message);
  }

  @Replaces("java/lang/Object.wait(J)")
  static void waitFor(Object monitor, long millis) throws InterruptedException {
    long nanos = nanosIn(millis);
    if (!Thread.holdsLock(monitor)) throw new IllegalMonitorStateException("current thread is not owner");
    if (Thread.interrupted()) throw new InterruptedException();
    // As in HotSpot, an interrupt counts until the monitor is back, unless a notification came first.
    if (!waitOn(monitor, nanos) && Thread.interrupted()) throw new InterruptedException();
  }

  static void join(Thread thread, long millis) throws InterruptedException {
    if (awaitEnd(thread, nanosIn(millis))) throw interruption(null);
  }

  @Replaces("java/lang/Thread.sleep(J)")
  static void sleep(long millis) throws InterruptedException {
    sleepNanos(nanosIn(millis));
  }

  @Replaces({"java/lang/Thread.sleep0", "java/lang/Thread.sleepNanos0"})
  static void sleepNanos(long nanos) throws InterruptedException {
    if (sleepFor(nanos)) throw interruption("sleep interrupted");
  }

  @Replaces("java/lang/Thread.getState")
  static Thread.State getState(Thread thread) {
    return Driver.isAtGate(thread) ? Thread.State.RUNNABLE : stateOf(statusOf(thread));
  }

  /** From JDK 21 on. No step ends at the status, so this asks first what does end one. */
  @Replaces("java/lang/Thread.isTerminated")
  static boolean isTerminated(Thread thread) {
    return !thread.isAlive() && plainStateOf(thread) == Thread.State.TERMINATED;
  }

  private static List<Thread> membersOf(ThreadGroup group, boolean recurse) {
    List<Thread> members = new ArrayList<>();
    for (Thread thread : live()) {
      if (thread.getClass().getName().endsWith("$BoundVirtualThread")) continue;
      ThreadGroup own = thread.getThreadGroup();
      if (own == group || (recurse && group.parentOf(own))) members.add(thread);
    }
    return members;
  }

  @Replaces("java/lang/ThreadGroup.activeCount")
  static int activeCount(ThreadGroup group) {
    return membersOf(group, true).size();
  }

  /** JDK 17's, which all of its forms end in. */
  @Replaces("java/lang/ThreadGroup.enumerate([Ljava/lang/Thread;IZ")
  static int enumerate(ThreadGroup group, Thread[] into, int count, boolean recurse) {
    for (Thread thread : membersOf(group, recurse)) {
      if (count < into.length) into[count++] = thread;
    }
    return count;
  }

  @Replaces("java/lang/ThreadGroup.interrupt")
  static void interrupt(ThreadGroup group) {
    for (Thread thread : membersOf(group, true)) thread.interrupt();
  }

  @Replaces("java/lang/ThreadGroup.destroy")
  static void destroy(ThreadGroup group) {
    Files.refuse("ThreadGroup.destroy");
  }
}
