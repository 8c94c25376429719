package java.util.concurrent.atomic;

/** Each native method is the access of that name to `value`. */
public class AtomicLong extends Number {
  private volatile long value;

  public AtomicLong() {}
  public AtomicLong(long initial) { value = initial; }

  public final native long get();
  public final native long getPlain();
  public final native long getOpaque();
  public final native long getAcquire();
  public final native void set(long next);
  public final native void lazySet(long next);
  public final native void setPlain(long next);
  public final native void setOpaque(long next);
  public final native void setRelease(long next);
  public final native long getAndSet(long next);
  public final native long getAndAdd(long delta);
  public final native boolean compareAndSet(long expected, long next);
  public final native boolean weakCompareAndSet(long expected, long next);
  public final native boolean weakCompareAndSetPlain(long expected, long next);
  public final native boolean weakCompareAndSetVolatile(long expected, long next);
  public final native boolean weakCompareAndSetAcquire(long expected, long next);
  public final native boolean weakCompareAndSetRelease(long expected, long next);
  public final native long compareAndExchange(long expected, long next);
  public final native long compareAndExchangeAcquire(long expected, long next);
  public final native long compareAndExchangeRelease(long expected, long next);
  public String toString() { return "" + get(); }
  public int intValue() { return (int) get(); }
  public long longValue() { return get(); }
  public float floatValue() { return get(); }
  public double doubleValue() { return get(); }

  public final long addAndGet(long delta) { return getAndAdd(delta) + delta; }
  public final long getAndIncrement() { return getAndAdd(1); }
  public final long getAndDecrement() { return getAndAdd(-1); }
  public final long incrementAndGet() { return addAndGet(1); }
  public final long decrementAndGet() { return addAndGet(-1); }
  public final long getAndUpdate(LongUnaryOperator f) { return update(f, true); }
  public final long updateAndGet(LongUnaryOperator f) { return update(f, false); }

  public final long getAndAccumulate(long x, LongBinaryOperator f) {
    return update(old -> f.applyAsLong(old, x), true);
  }

  public final long accumulateAndGet(long x, LongBinaryOperator f) {
    return update(old -> f.applyAsLong(old, x), false);
  }

  private long update(LongUnaryOperator f, boolean givesOld) {
    for (;;) {
      long old = get(), next = f.applyAsLong(old);
      if (compareAndSet(old, next)) return givesOld ? old : next;
    }
  }
}
