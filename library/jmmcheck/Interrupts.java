package jmmcheck;

/** In a program that never interrupts, these cost nothing. */
final class Interrupts {
  static boolean pending() { return Checker.mayInterrupt() && isSet(); }

  static boolean possible() {
    if (!Checker.mayInterrupt()) return false;
    boolean now = isSet();
    return !Checker.isConstant(now) || now;
  }

  static void check() { if (Checker.mayInterrupt()) clearAndThrow(); }

  private static boolean isSet() { return Checker.currentThread().hasInterrupt(); }
  private static void clearAndThrow() { if (Thread.interrupted()) throw new InterruptedException().unworded(); }
}
