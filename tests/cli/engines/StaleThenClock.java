public class StaleThenClock {
  static int data, flag;

  public static void main(String[] args) throws InterruptedException {
    Thread writer = new Thread(() -> { data = 1; flag = 1; });
    writer.start();
    if (flag == 1 && data == 0) assert System.nanoTime() % 100_003 != 77_777;
    writer.join();
  }
}
