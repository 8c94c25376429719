package shop;

import java.util.concurrent.atomic.AtomicInteger;

/** Broken: two customers can both get the last item. */
public class Stock {
  private final AtomicInteger left = new AtomicInteger();

  public void deliver(int items) {
    left.addAndGet(items);
  }

  public boolean reserve() {
    if (left.get() == 0) return false;
    left.decrementAndGet();
    return true;
  }

  public int left() {
    return left.get();
  }
}
