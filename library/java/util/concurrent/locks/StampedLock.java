package java.util.concurrent.locks;

/** A sequence lock with the JDK's fences. The low bits count readers, and WRITER carries into the version. */
public class StampedLock {
  private static final long WRITER = 128, READERS = WRITER - 1, HELD = WRITER | READERS;

  private volatile long state = 2 * WRITER;

  public long tryWriteLock() {
    long seen = state;
    if ((seen & HELD) != 0 || !Access.compareAndSet(state, seen, seen + WRITER)) return 0;
    VarHandle.storeStoreFence();
    return seen + WRITER;
  }

  public long writeLock() {
    for (;; Checker.block()) {
      long seen = state;
      if ((seen & HELD) != 0 || !Access.compareAndSet(state, seen, seen + WRITER)) continue;
      VarHandle.storeStoreFence();
      return seen + WRITER;
    }
  }

  public long tryReadLock() {
    for (;;) {
      long seen = state;
      if ((seen & WRITER) != 0) return 0;
      if (Access.compareAndSet(state, seen, seen + 1)) return seen + 1;
    }
  }

  public long readLock() {
    for (;; Checker.block()) {
      long stamp = tryReadLock();
      if (stamp != 0) return stamp;
    }
  }

  public long tryOptimisticRead() {
    long seen = state;
    return (seen & WRITER) == 0 ? seen & ~READERS : 0;
  }

  public boolean validate(long stamp) {
    VarHandle.acquireFence();
    return (stamp & ~READERS) == (state & ~READERS);
  }

  public void unlockWrite(long stamp) {
    if (state != stamp || (stamp & WRITER) == 0) WaitSets.notOwner();
    state = stamp + WRITER;
  }

  public void unlockRead(long stamp) {
    long seen = state;
    if ((stamp & READERS) == 0 || (seen & READERS) == 0 || (stamp & ~READERS) != (seen & ~READERS)) WaitSets.notOwner();
    Access.getAndAdd(state, -1);
  }

  public void unlock(long stamp) { if ((stamp & WRITER) != 0) unlockWrite(stamp); else unlockRead(stamp); }
  public boolean isWriteLocked() { return (state & WRITER) != 0; }
  public boolean isReadLocked() { return (state & READERS) != 0; }
}
