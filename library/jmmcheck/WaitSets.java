package jmmcheck;

/** Object.wait and notify. A wait set is changed only under its monitor. */
final class WaitSets {
  /** Stays in a set once a single notification has had several threads to choose from. */
  private static final long CONTESTED = Long.MIN_VALUE;

  /** A timed wait may end at any moment, so it never blocks. */
  static void await(Object monitor, boolean timed) {
    Interrupts.check();
    Checker.letGo(monitor);
    // A thread that wakes for another cause leaves the set before it has the monitor back, so a notification
    // in between misses it. That is the same as never joining the set.
    boolean leaves = timed ? Checker.choose() : Checker.spuriously();
    long bit = Checker.waiterBit(), me = leaves ? 0 : bit;
    if (bit == CONTESTED) Checker.limit("the threads that wait pass the limit of 63");
    Checker.setWaiters(monitor, Checker.waiters(monitor) | me);
    Checker.unlock(monitor, false);
    if (!timed && !leaves) {
      while ((Checker.waiters(monitor) & me) != 0 && !Interrupts.pending()) Checker.block();
    }
    Checker.lock(monitor);
    long left = Checker.waiters(monitor);
    Checker.setWaiters(monitor, left & ~me);
    boolean notified = !leaves & (left & me) == 0;
    // A round that used up a single notification may have kept it from another thread.
    Checker.markRound(Checker.mayNotifyOne() ? notified & (left & CONTESTED) != 0 : false, !timed);
    if (Checker.mayInterrupt() && !notified) Interrupts.check();
    Checker.tookAgain(monitor);
  }

  static void wake(Object monitor, boolean all) {
    if (!all) Checker.noteNotifyOne();
    long before = Checker.waiters(monitor), waiting = before & ~CONTESTED;
    if (waiting == 0) return;
    long others = all ? 0 : waiting & ~Checker.pickWaiter(waiting);
    Checker.setWaiters(monitor, others == 0 ? before & CONTESTED : others | CONTESTED);
    Checker.markRound(true, true);
  }

  static Object owned(Object monitor) {
    if (!Checker.holdsLock(monitor)) notOwner();
    return monitor;
  }

  private static void notOwner() { throw new IllegalMonitorStateException("current thread is not owner"); }
}
