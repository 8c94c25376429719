// Holds when its loop is shrunk, and fails on every JVM.
public class FailsLate {
  static volatile int rounds;

  public static void main(String[] args) throws InterruptedException {
    Thread worker = new Thread(() -> {
      for (int i = 0; i < 5000; i++) rounds++;
    });
    worker.start();
    int early = rounds;
    worker.join();
    assert rounds < 1000;
  }
}
