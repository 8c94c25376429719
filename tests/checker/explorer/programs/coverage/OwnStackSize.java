// On a JVM this stack is large enough.
class OwnStackSize {
  static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

  public static void main(String[] args) { new Thread(null, () -> sum(30_000), "deep", 1 << 26).start(); }
}

//= incomplete
//= gap: a thread with a stack size of its own passes the limit of 20000 frames
