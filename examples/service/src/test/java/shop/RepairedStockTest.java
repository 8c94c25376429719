package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import jmmcheck.junit.ModelCheck;

class RepairedStockTest {
  private final RepairedStock stock = new RepairedStock();

  @ModelCheck
  void sellsTheLastItemOnce() throws InterruptedException {
    stock.deliver(1);
    Thread other = new Thread(stock::reserve, "other");
    other.start();
    stock.reserve();
    other.join();
    assertEquals(0, stock.left());
  }
}
