public class StaleThenOverflow {
  static int data, flag;

  static int depth() {
    try {
      return 1 + depth();
    } catch (StackOverflowError full) {
      return 0;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread writer = new Thread(() -> { data = 1; flag = 1; });
    writer.start();
    if (flag == 1 && data == 0) assert depth() < 21_000;
    writer.join();
  }
}
