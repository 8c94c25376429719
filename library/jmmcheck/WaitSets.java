package jmmcheck;

/** Object.wait and Condition.await. A wait set is changed only under its monitor. */
final class WaitSets {
  /** Returns whether the thread was notified. A timed wait may end at any moment, so it never blocks. */
  static boolean await(Object set, Object monitor, boolean timed, boolean interruptible) {
    if (interruptible) Interrupts.check();
    Checker.letGo(monitor);
    long me = Checker.waiterBit();
    Checker.setWaiters(set, Checker.waiters(set) | me);
    Checker.unlock(monitor);
    if (!timed && !Checker.spuriously()) {
      while ((Checker.waiters(set) & me) != 0 && !(interruptible && Interrupts.pending())) Checker.block();
    }
    Checker.lock(monitor);
    long left = Checker.waiters(set);
    Checker.setWaiters(set, left & ~me);
    boolean notified = (left & me) == 0;
    // A round that used up a single notification kept it from another thread.
    Checker.markRound(Checker.isNeeded("notify") ? notified : false, !timed);
    if (interruptible && Checker.isNeeded("interrupt") && !notified) Interrupts.check();
    Checker.tookAgain(monitor);
    return notified;
  }

  static void wake(Object set, boolean all) {
    if (!all) Checker.need("notify");
    long waiting = Checker.waiters(set);
    if (waiting == 0) return;
    Checker.setWaiters(set, all ? 0 : waiting & ~Checker.pickWaiter(waiting));
    Checker.markRound(true, true);
  }

  static Object owned(Object monitor) {
    if (!Checker.holdsLock(monitor)) notOwner();
    return monitor;
  }

  static void notOwner() { throw new IllegalMonitorStateException("current thread is not owner"); }
}
