// Its graphs have edges between the first steps of three threads.
public class Rounds {
  static int x, y, a, b;

  public static void main(String[] args) throws InterruptedException {
    for (int round = 1; round <= 2; round++) {
      x = y = a = b = 0;
      Thread one = new Thread(() -> { a = 1; x = b; });
      Thread two = new Thread(() -> { b = 1; y = a; });
      one.start();
      two.start();
      one.join();
      two.join();
      System.out.println(round + ": " + x + " " + y + " " + a + " " + b);
    }
  }
}
