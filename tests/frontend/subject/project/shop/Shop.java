package shop;

public class Shop {
  @interface ThreadSafe {}

  @ThreadSafe
  static class Stock {
    int count() { return 0; }
  }

  static int sales;

  public static void main(String[] args) { Till.ring(); }
}
