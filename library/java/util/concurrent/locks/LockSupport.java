package java.util.concurrent.locks;

/** The permit is volatile: otherwise a thread could use it up and still miss the flag set before it. */
public class LockSupport {
  public static void park() {
    Thread self = Thread.currentThread();
    if (Checker.spuriously()) return;
    while (!takePermit(self) && !Interrupts.pending()) Checker.block();
  }

  public static void unpark(Thread thread) {
    if (thread != null && thread.hasStarted() && !Access.getAndSet(thread.permit, true)) Checker.markRound(true, true);
  }

  public static void park(Object blocker) { park(); }
  public static void parkNanos(long nanos) { if (Checker.isUnknown(nanos) || nanos > 0) takePermit(Thread.currentThread()); }
  public static void parkNanos(Object blocker, long nanos) { parkNanos(nanos); }
  public static void parkUntil(long deadline) { takePermit(Thread.currentThread()); }

  private static boolean takePermit(Thread self) {
    if (!Access.compareAndSet(self.permit, true, false)) return false;
    Checker.markRound(true, true);
    return true;
  }
}
