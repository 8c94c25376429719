package java.util.concurrent;

public class Semaphore {
  private volatile int permits;

  public Semaphore(int permits) { Access.setOpaque(this.permits, permits); }
  public Semaphore(int permits, boolean fair) { this(permits); }

  public void acquire() { acquire(1); }
  public void acquireUninterruptibly() { acquireUninterruptibly(1); }
  public void acquireUninterruptibly(int count) { while (!take(Access.getOpaque(permits), count)) Checker.block(); }
  public boolean tryAcquire() { return tryAcquire(1); }
  public boolean tryAcquire(long time, TimeUnit unit) { return tryAcquire(1, time, unit); }
  public void release() { release(1); }
  public void release(int count) { Access.getAndAddRelease(permits, checked(count)); }
  public int availablePermits() { return Access.getOpaque(permits); }
  public int drainPermits() { return Access.getAndSetAcquire(permits, 0); }

  public void acquire(int count) {
    for (Interrupts.check(); !take(Access.getOpaque(permits), count); Interrupts.check()) Checker.block();
  }

  public boolean tryAcquire(int count) {
    for (;;) {
      int seen = Access.getOpaque(permits);
      if (take(seen, count)) return true;
      if (seen < count) return false;
    }
  }

  public boolean tryAcquire(int count, long time, TimeUnit unit) {
    Interrupts.check();
    if (Interrupts.timesOut(time, unit)) return tryAcquire(count);
    acquire(count);
    return true;
  }

  private boolean take(int seen, int count) {
    if (seen < checked(count)) return false;
    return Access.compareAndSetAcquire(permits, seen, seen - count) ? true : false;
  }

  private static int checked(int count) { return count >= 0 ? count : negative(); }
  private static int negative() { throw new IllegalArgumentException(); }
}
