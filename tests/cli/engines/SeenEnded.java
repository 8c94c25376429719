// On x86, two threads cannot disagree on the order of a thread's end and a write.
public class SeenEnded {
  static int y;
  static boolean early, late;
  public static void main(String[] args) throws Exception {
    Thread a = new Thread(() -> {});
    Thread b = new Thread(() -> { y = 1; });
    Thread c = new Thread(() -> { early = a.getState() == Thread.State.TERMINATED && y == 0; });
    Thread d = new Thread(() -> { late = y == 1 && a.isAlive(); });
    c.start(); d.start(); b.start(); a.start();
    c.join(); d.join();
    assert !(early && late);
  }
}
