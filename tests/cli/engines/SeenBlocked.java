// Java orders nothing by a thread's state, but a machine does.
public class SeenBlocked {
  static int y;
  static final Object m = new Object();
  public static void main(String[] args) throws Exception {
    Thread b = new Thread(() -> { y = 1; synchronized (m) { } });
    synchronized (m) {
      b.start();
      while (b.getState() != Thread.State.BLOCKED) Thread.onSpinWait();
      assert y == 1;
    }
  }
}
