package java.util.concurrent.locks;

/** It orders as a monitor does. A fair lock is checked as an unfair one, which has all its outcomes. */
public class ReentrantLock implements Lock {
  @Fixed private final Object mutex = new Object();
  @Fixed private final boolean fair;
  @PerThread private int holds;
  @Internal private boolean locked;

  public ReentrantLock() { this(false); }
  public ReentrantLock(boolean fair) { this.fair = fair; }

  public void lock() {
    if (holds == 0) Checker.lock(mutex);
    taken();
  }

  public boolean tryLock() {
    if (holds == 0 && !Checker.tryLock(mutex)) return false;
    taken();
    return true;
  }

  public void lockInterruptibly() {
    Interrupts.check();
    if (!Interrupts.possible()) {
      lock();
      return;
    }
    while (!tryLock()) {
      Interrupts.check();
      Checker.block();
    }
  }

  public boolean tryLock(long time, TimeUnit unit) {
    Interrupts.check();
    if (Interrupts.timesOut(time, unit)) return tryLock();
    lockInterruptibly();
    return true;
  }

  public void unlock() {
    checkHeld();
    if (--holds > 0) return;
    publish(false);
    Checker.letGo(mutex);
    Checker.unlock(mutex, true);
  }

  public boolean isLocked() {
    Checker.need("isLocked");
    return Access.getOpaque(locked);
  }

  public int getHoldCount() { return holds; }
  public boolean isHeldByCurrentThread() { return holds > 0; }
  public final boolean isFair() { return fair; }
  public Condition newCondition() { return new Waiters(); }

  private void taken() { holds++; publish(true); }
  private void publish(boolean now) { if (Checker.isNeeded("isLocked")) Access.setOpaque(locked, now); }
  private void checkHeld() { if (holds == 0) WaitSets.notOwner(); }

  private final class Waiters implements Condition {
    public void await() { await(false, true); }
    public void awaitUninterruptibly() { await(false, false); }
    public boolean await(long time, TimeUnit unit) { Checker.notNull(unit); return await(true, true); }
    public long awaitNanos(long nanos) { return await(true, true) ? nanos : 0; }
    public void signal() { checkHeld(); WaitSets.wake(this, false); }
    public void signalAll() { checkHeld(); WaitSets.wake(this, true); }

    private boolean await(boolean timed, boolean interruptible) {
      checkHeld();
      publish(false);
      boolean signalled = WaitSets.await(this, mutex, true, timed, interruptible);
      publish(true);
      return signalled;
    }
  }
}
