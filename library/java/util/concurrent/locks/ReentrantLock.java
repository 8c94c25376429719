package java.util.concurrent.locks;

/**
 * An unfair lock with no conditions. It orders as a monitor does, and is released by a volatile write. It has
 * no tryLock, which would see idle rounds that hold the lock, and that the JDK takes it with a volatile write.
 */
public class ReentrantLock implements Lock {
  @Fixed private final Object mutex = new Object();
  @PerThread private int holds;

  public ReentrantLock() {}
  public ReentrantLock(boolean fair) { if (fair) throw Checker.unsupported("a fair lock"); }

  public void lock() {
    if (holds == 0) Checker.lock(mutex);
    holds++;
  }

  public void lockInterruptibly() {
    if (Interrupts.possible()) throw Checker.unsupported("waiting for a lock in a thread that may be interrupted");
    if (holds == 0) Checker.lock(mutex);
    holds++;
  }

  public void unlock() {
    if (holds == 0) notHeld();
    if (--holds > 0) return;
    Checker.letGo(mutex);
    Checker.unlock(mutex, true);
  }

  public int getHoldCount() { return holds; }
  public boolean isHeldByCurrentThread() { return holds > 0; }
  public final boolean isFair() { return false; }
  public String toString() { throw Checker.unsupported("ReentrantLock.toString"); }

  private static void notHeld() { throw new IllegalMonitorStateException(); }
}
