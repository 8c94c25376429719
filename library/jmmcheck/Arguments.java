package jmmcheck;

/** The JDK's checks of arguments. An exception's class is read only if a check can fail. */
final class Arguments {
  static void require(boolean holds, String message) { if (!holds) illegal(message); }

  static int capacity(int capacity, String label) {
    if (capacity < 0) illegal(label == null ? null : label + capacity);
    return capacity;
  }

  static void millis(long millis) {
    if (!Checker.isUnknown(millis)) require(millis >= 0, "timeout value is negative");
    else if (!Checker.isNatural(millis)) Checker.unsupported("a delay that the time or a random number may make negative");
  }

  /** The time in whole milliseconds, rounded up. */
  static long millis(long millis, int nanos) {
    millis(millis);
    if (Checker.isUnknown(nanos)) Checker.unsupported("nanoseconds that depend on the time or a random number");
    require(nanos >= 0 && nanos <= 999999, "nanosecond timeout value out of range");
    return nanos > 0 && !Checker.isUnknown(millis) && millis < 0x7FFFFFFFFFFFFFFFL ? millis + 1 : millis;
  }

  static void illegal(String message) { throw new IllegalArgumentException(message); }
}
