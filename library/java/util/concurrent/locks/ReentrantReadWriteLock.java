package java.util.concurrent.locks;

public class ReentrantReadWriteLock implements ReadWriteLock {
  private static final int WRITER = 1 << 16;

  /** The threads that hold the read lock, plus WRITER while one holds the write lock. */
  @Internal private volatile int state;
  /** The writers that are waiting. A thread that holds neither lock does not start to read before them. */
  @Internal private volatile int queued;
  @PerThread private int reads, writes;
  @Fixed private final ReadLock reader = new ReadLock(this);
  @Fixed private final WriteLock writer = new WriteLock(this);

  public ReentrantReadWriteLock() {}
  public ReentrantReadWriteLock(boolean fair) {}

  public ReadLock readLock() { return reader; }
  public WriteLock writeLock() { return writer; }
  public int getReadHoldCount() { return reads; }
  public int getWriteHoldCount() { return writes; }
  public boolean isWriteLocked() { return state >= WRITER; }
  public boolean isWriteLockedByCurrentThread() { return writes > 0; }

  abstract static class Side implements Lock {
    @Fixed final ReentrantReadWriteLock whole;

    Side(ReentrantReadWriteLock whole) { this.whole = whole; }

    abstract void queue(int change);
    abstract boolean tryInTurn();

    public void lock() {
      queue(1);
      while (!tryInTurn()) Checker.block();
      queue(-1);
    }

    public void lockInterruptibly() { acquire(false); }
    public boolean tryLock(long time, TimeUnit unit) { return acquire(Interrupts.timesOut(time, unit)); }

    private boolean acquire(boolean timesOut) {
      Interrupts.check();
      queue(1);
      try {
        if (timesOut) return tryInTurn();
        for (; !tryInTurn(); Interrupts.check()) Checker.block();
        return true;
      } finally {
        queue(-1);
      }
    }

    public Condition newCondition() {
      Checker.unsupported("a Condition of a ReentrantReadWriteLock");
      return null;
    }
  }

  public static class ReadLock extends Side {
    ReadLock(ReentrantReadWriteLock whole) { super(whole); }

    void queue(int change) {}
    boolean tryInTurn() { return (whole.reads + whole.writes > 0 || Access.getOpaque(whole.queued) == 0) && tryLock(); }

    public boolean tryLock() {
      while (whole.reads == 0) {
        int seen = Access.getOpaque(whole.state);
        if (seen >= WRITER && whole.writes == 0) return false;
        if (Access.compareAndSet(whole.state, seen, seen + 1)) break;
      }
      whole.reads++;
      return true;
    }

    public void unlock() {
      if (whole.reads == 0) WaitSets.notOwner();
      if (--whole.reads == 0) Access.getAndAdd(whole.state, -1);
    }
  }

  public static class WriteLock extends Side {
    WriteLock(ReentrantReadWriteLock whole) { super(whole); }

    void queue(int change) { Access.getAndAddPlain(whole.queued, change); }
    boolean tryInTurn() { return tryLock(); }

    public boolean tryLock() {
      if (whole.writes == 0 && !Access.compareAndSet(whole.state, 0, WRITER)) return false;
      whole.writes++;
      return true;
    }

    public void unlock() {
      if (whole.writes == 0) WaitSets.notOwner();
      if (--whole.writes == 0) Access.getAndAdd(whole.state, -WRITER);
    }

    public boolean isHeldByCurrentThread() { return whole.writes > 0; }
  }
}
