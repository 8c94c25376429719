public class TwoThreads {
  static volatile int value;

  public static void main(String[] args) throws InterruptedException {
    Thread other = new Thread(() -> value = 1);
    other.start();
    value = 2;
    other.join();
    assert value > 0;
  }
}
