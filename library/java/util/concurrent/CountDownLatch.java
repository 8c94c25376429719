package java.util.concurrent;

public class CountDownLatch {
  /** It goes on below zero, which spares countDown a loop. */
  private volatile int count;

  public CountDownLatch(int count) {
    if (count < 0) negative();
    Access.setOpaque(this.count, count);
  }

  public void countDown() { Access.getAndAddRelease(count, -1); }
  public long getCount() { return Math.max(0, Access.getAcquire(count)); }

  public void await() {
    for (Interrupts.check(); Access.getAcquire(count) > 0; Interrupts.check()) Checker.block();
    Checker.waited();
  }

  public boolean await(long time, TimeUnit unit) {
    Interrupts.check();
    if (!Interrupts.timesOut(time, unit)) await();
    return Access.getAcquire(count) <= 0;
  }

  private static void negative() { throw new IllegalArgumentException("count < 0"); }
}
