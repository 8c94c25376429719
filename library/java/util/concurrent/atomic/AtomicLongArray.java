package java.util.concurrent.atomic;

/** Each native method is the access of that name to `array[i]`. */
public class AtomicLongArray {
  private final long[] array;

  public AtomicLongArray(int length) { array = new long[length]; }
  public AtomicLongArray(long[] initial) { array = initial.clone(); }

  public final int length() { return array.length; }
  public final native long get(int i);
  public final native long getPlain(int i);
  public final native long getOpaque(int i);
  public final native long getAcquire(int i);
  public final native void set(int i, long next);
  public final native void lazySet(int i, long next);
  public final native void setPlain(int i, long next);
  public final native void setOpaque(int i, long next);
  public final native void setRelease(int i, long next);
  public final native long getAndSet(int i, long next);
  public final native long getAndAdd(int i, long delta);
  public final native boolean compareAndSet(int i, long expected, long next);
  public final native boolean weakCompareAndSet(int i, long expected, long next);
  public final native boolean weakCompareAndSetPlain(int i, long expected, long next);
  public final native boolean weakCompareAndSetVolatile(int i, long expected, long next);
  public final native boolean weakCompareAndSetAcquire(int i, long expected, long next);
  public final native boolean weakCompareAndSetRelease(int i, long expected, long next);
  public final native long compareAndExchange(int i, long expected, long next);
  public final native long compareAndExchangeAcquire(int i, long expected, long next);
  public final native long compareAndExchangeRelease(int i, long expected, long next);

  public final long addAndGet(int i, long delta) { return getAndAdd(i, delta) + delta; }
  public final long getAndIncrement(int i) { return getAndAdd(i, 1); }
  public final long getAndDecrement(int i) { return getAndAdd(i, -1); }
  public final long incrementAndGet(int i) { return addAndGet(i, 1); }
  public final long decrementAndGet(int i) { return addAndGet(i, -1); }
  public final long getAndUpdate(int i, LongUnaryOperator f) { return update(i, f, true); }
  public final long updateAndGet(int i, LongUnaryOperator f) { return update(i, f, false); }

  public final long getAndAccumulate(int i, long x, LongBinaryOperator f) {
    return update(i, old -> f.applyAsLong(old, x), true);
  }

  public final long accumulateAndGet(int i, long x, LongBinaryOperator f) {
    return update(i, old -> f.applyAsLong(old, x), false);
  }

  private long update(int i, LongUnaryOperator f, boolean givesOld) {
    for (;;) {
      long old = get(i), next = f.applyAsLong(old);
      if (compareAndSet(i, old, next)) return givesOld ? old : next;
    }
  }

  public String toString() {
    String text = "[";
    for (int i = 0; i < length(); i++) text += (i > 0 ? ", " : "") + get(i);
    return text + "]";
  }
}
