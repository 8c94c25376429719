package jmmcheck;

/** In a program that never interrupts, these cost nothing. */
final class Interrupts {
  static boolean pending() { return Checker.isNeeded("interrupt") && isSet(); }

  static boolean possible() {
    if (!Checker.isNeeded("interrupt")) return false;
    boolean now = isSet();
    return !Checker.isConstant(now) || now;
  }

  static void check() { if (Checker.isNeeded("interrupt")) clearAndThrow(); }

  /** Whether a wait of this length can time out. */
  static boolean timesOut(long time) {
    if (Checker.isConstant(time) && time == 0x7FFFFFFFFFFFFFFFL) return false;
    Checker.note("the time-out", "may pass at any moment, since time is not modelled");
    return true;
  }

  static boolean timesOut(long time, Object unit) {
    Checker.notNull(unit);
    return timesOut(time);
  }

  private static boolean isSet() { return Checker.currentThread().isInterrupted(); }
  private static void clearAndThrow() { if (Thread.interrupted()) throw new InterruptedException(); }
}
