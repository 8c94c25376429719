package shop;

import java.util.concurrent.atomic.AtomicInteger;

/** A reservation looks and takes in one step. */
public class RepairedStock {
  private final AtomicInteger left = new AtomicInteger();

  public void deliver(int items) {
    left.addAndGet(items);
  }

  public boolean reserve() {
    return left.getAndUpdate(items -> Math.max(items - 1, 0)) > 0;
  }

  public int left() {
    return left.get();
  }
}
