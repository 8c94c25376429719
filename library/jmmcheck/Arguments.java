package jmmcheck;

/** The JDK's checks of arguments. An exception's class is read only if a check can fail. */
final class Arguments {
  static void require(boolean holds, String message) { if (!holds) illegal(message); }
  static void millis(long millis) { require(millis >= 0, "timeout value is negative"); }

  /** The time in whole milliseconds, rounded up. */
  static long millis(long millis, int nanos) {
    millis(millis);
    require(nanos >= 0 && nanos <= 999999, "nanosecond timeout value out of range");
    return nanos > 0 && millis < 0x7FFFFFFFFFFFFFFFL ? millis + 1 : millis;
  }

  /** Refuses a time-out that may not pass at any moment. Only the explorer knows when a longer one does. */
  static void shortTimeOut(long millis) {
    if (!Checker.isConstant(millis)) throw Checker.unsupported("a time-out that depends on the execution");
    if (millis > Checker.stallNanos() / 1000_000) throw Checker.unsupported("a time-out of more than --stall");
    Checker.note("the time-out", "is no longer than --stall, and so may pass at any moment");
  }

  private static void illegal(String message) { throw new IllegalArgumentException(message); }
}
