package java.util.concurrent.atomic;

/** Each native method is the access of that name to `value`. */
public class AtomicInteger extends Number {
  private volatile int value;

  public AtomicInteger() {}
  public AtomicInteger(int initial) { value = initial; }

  public final native int get();
  public final native int getPlain();
  public final native int getOpaque();
  public final native int getAcquire();
  public final native void set(int next);
  public final native void lazySet(int next);
  public final native void setPlain(int next);
  public final native void setOpaque(int next);
  public final native void setRelease(int next);
  public final native int getAndSet(int next);
  public final native int getAndAdd(int delta);
  public final native boolean compareAndSet(int expected, int next);
  public final native boolean weakCompareAndSet(int expected, int next);
  public final native boolean weakCompareAndSetPlain(int expected, int next);
  public final native boolean weakCompareAndSetVolatile(int expected, int next);
  public final native boolean weakCompareAndSetAcquire(int expected, int next);
  public final native boolean weakCompareAndSetRelease(int expected, int next);
  public final native int compareAndExchange(int expected, int next);
  public final native int compareAndExchangeAcquire(int expected, int next);
  public final native int compareAndExchangeRelease(int expected, int next);
  public String toString() { return "" + get(); }
  public int intValue() { return get(); }
  public long longValue() { return get(); }
  public float floatValue() { return get(); }
  public double doubleValue() { return get(); }

  public final int addAndGet(int delta) { return getAndAdd(delta) + delta; }
  public final int getAndIncrement() { return getAndAdd(1); }
  public final int getAndDecrement() { return getAndAdd(-1); }
  public final int incrementAndGet() { return addAndGet(1); }
  public final int decrementAndGet() { return addAndGet(-1); }
  public final int getAndUpdate(IntUnaryOperator f) { return update(f, true); }
  public final int updateAndGet(IntUnaryOperator f) { return update(f, false); }

  public final int getAndAccumulate(int x, IntBinaryOperator f) {
    return update(old -> f.applyAsInt(old, x), true);
  }

  public final int accumulateAndGet(int x, IntBinaryOperator f) {
    return update(old -> f.applyAsInt(old, x), false);
  }

  private int update(IntUnaryOperator f, boolean givesOld) {
    for (;;) {
      int old = get(), next = f.applyAsInt(old);
      if (compareAndSet(old, next)) return givesOld ? old : next;
    }
  }
}
