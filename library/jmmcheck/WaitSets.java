package jmmcheck;

/** Object.wait and Condition.await. A wait set is changed only under its monitor. */
final class WaitSets {
  /** Stays in a set once a single notification has had several threads to choose from. */
  private static final long CONTESTED = Long.MIN_VALUE;

  /** Returns whether the thread was notified. A timed wait may end at any moment, so it never blocks. */
  static boolean await(Object set, Object monitor, boolean isCondition, boolean timed, boolean interruptible) {
    if (interruptible) Interrupts.check();
    Checker.letGo(monitor);
    // A thread that wakes for another cause leaves the set before it has the monitor back, so a notification
    // in between misses it. That is the same as never joining the set.
    boolean leaves = timed ? Checker.choose() : Checker.spuriously();
    long bit = Checker.waiterBit(), me = leaves ? 0 : bit;
    if (bit == CONTESTED) Checker.limit("the threads that wait pass the limit of 63");
    Checker.setWaiters(set, Checker.waiters(set) | me);
    Checker.unlock(monitor, isCondition);
    if (!timed && !leaves) {
      while ((Checker.waiters(set) & me) != 0 && !(interruptible && Interrupts.pending())) Checker.block();
    }
    Checker.lock(monitor);
    long left = Checker.waiters(set);
    Checker.setWaiters(set, left & ~me);
    boolean notified = !leaves & (left & me) == 0;
    // A round that used up a single notification may have kept it from another thread.
    Checker.markRound(Checker.isNeeded("notify") ? notified & (left & CONTESTED) != 0 : false, !timed);
    if (interruptible && Checker.isNeeded("interrupt") && !notified) Interrupts.check();
    Checker.tookAgain(monitor);
    return notified;
  }

  static void wake(Object set, boolean all) {
    if (!all) Checker.need("notify");
    long before = Checker.waiters(set), waiting = before & ~CONTESTED;
    if (waiting == 0) return;
    long others = all ? 0 : waiting & ~Checker.pickWaiter(waiting);
    Checker.setWaiters(set, others == 0 ? before & CONTESTED : others | CONTESTED);
    Checker.markRound(true, true);
  }

  static Object owned(Object monitor) {
    if (!Checker.holdsLock(monitor)) notOwner();
    return monitor;
  }

  static void notOwner() { throw new IllegalMonitorStateException("current thread is not owner"); }
}
