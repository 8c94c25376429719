package java.util.concurrent.locks;

/** An unfair lock with no conditions. It orders as a monitor does, and is released by a volatile write. */
public class ReentrantLock implements Lock {
  @Fixed private final Object mutex = new Object();
  @PerThread private int holds;

  public ReentrantLock() {}
  public ReentrantLock(boolean fair) { if (fair) throw Checker.unsupported("a fair lock"); }

  public void lock() {
    if (holds == 0) Checker.lock(mutex);
    holds++;
  }

  public boolean tryLock() {
    if (holds == 0 && !Checker.tryLock(mutex)) return false;
    holds++;
    return true;
  }

  public void lockInterruptibly() {
    if (Interrupts.possible()) throw Checker.unsupported("waiting for a lock in a thread that may be interrupted");
    if (holds == 0) Checker.lock(mutex);
    holds++;
  }

  public boolean tryLock(long time, TimeUnit unit) {
    Arguments.shortTimeOut(unit.toNanos(time), 1);
    Interrupts.check();
    if (holds == 0 && !Checker.tryLock(mutex)) {
      Interrupts.check();
      return false;
    }
    holds++;
    return true;
  }

  public void unlock() {
    if (holds == 0) notHeld();
    if (--holds > 0) return;
    // A round that only holds the lock for a while is not idle to a thread that tries it.
    if (Checker.mayTryLock()) Checker.markRound(true, false);
    Checker.letGo(mutex);
    Checker.unlock(mutex, true);
  }

  public int getHoldCount() { return holds; }
  public boolean isHeldByCurrentThread() { return holds > 0; }
  public final boolean isFair() { return false; }
  public String toString() { throw Checker.unsupported("ReentrantLock.toString"); }

  private static void notHeld() { throw new IllegalMonitorStateException(); }
}
