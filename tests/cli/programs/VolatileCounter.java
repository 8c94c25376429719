public class VolatileCounter {
  static volatile int hits;

  static void hit() {
    for (int i = 0; i < 10000; i++) {
      hits++;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread other = new Thread(VolatileCounter::hit);
    other.start();
    hit();
    other.join();
    System.out.println(hits);
  }
}
