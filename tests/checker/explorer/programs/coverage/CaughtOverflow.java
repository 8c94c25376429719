// The assertion fails on a JVM whose stack is deeper than the explorer's.
class CaughtOverflow {
  static int depth() {
    try {
      return 1 + depth();
    } catch (StackOverflowError full) {
      return 0;
    }
  }

  public static void main(String[] args) { assert depth() < 21_000; }
}

//= incomplete
//= normal: ends normally
//= gap: the stack overflows at line 5, and only one depth for that was tried
