package java.util.concurrent.atomic;

/** Each native method is the access of that name to `array[i]`. */
public class AtomicIntegerArray {
  private final int[] array;

  public AtomicIntegerArray(int length) { array = new int[length]; }
  public AtomicIntegerArray(int[] initial) { array = initial.clone(); }

  public final int length() { return array.length; }
  public final native int get(int i);
  public final native int getPlain(int i);
  public final native int getOpaque(int i);
  public final native int getAcquire(int i);
  public final native void set(int i, int next);
  public final native void lazySet(int i, int next);
  public final native void setPlain(int i, int next);
  public final native void setOpaque(int i, int next);
  public final native void setRelease(int i, int next);
  public final native int getAndSet(int i, int next);
  public final native int getAndAdd(int i, int delta);
  public final native boolean compareAndSet(int i, int expected, int next);
  public final native boolean weakCompareAndSet(int i, int expected, int next);
  public final native boolean weakCompareAndSetPlain(int i, int expected, int next);
  public final native boolean weakCompareAndSetVolatile(int i, int expected, int next);
  public final native boolean weakCompareAndSetAcquire(int i, int expected, int next);
  public final native boolean weakCompareAndSetRelease(int i, int expected, int next);
  public final native int compareAndExchange(int i, int expected, int next);
  public final native int compareAndExchangeAcquire(int i, int expected, int next);
  public final native int compareAndExchangeRelease(int i, int expected, int next);

  public final int addAndGet(int i, int delta) { return getAndAdd(i, delta) + delta; }
  public final int getAndIncrement(int i) { return getAndAdd(i, 1); }
  public final int getAndDecrement(int i) { return getAndAdd(i, -1); }
  public final int incrementAndGet(int i) { return addAndGet(i, 1); }
  public final int decrementAndGet(int i) { return addAndGet(i, -1); }
  public final int getAndUpdate(int i, IntUnaryOperator f) { return update(i, f, true); }
  public final int updateAndGet(int i, IntUnaryOperator f) { return update(i, f, false); }

  public final int getAndAccumulate(int i, int x, IntBinaryOperator f) {
    return update(i, old -> f.applyAsInt(old, x), true);
  }

  public final int accumulateAndGet(int i, int x, IntBinaryOperator f) {
    return update(i, old -> f.applyAsInt(old, x), false);
  }

  private int update(int i, IntUnaryOperator f, boolean givesOld) {
    for (;;) {
      int old = get(i), next = f.applyAsInt(old);
      if (compareAndSet(i, old, next)) return givesOld ? old : next;
    }
  }

  public String toString() {
    String text = "[";
    for (int i = 0; i < length(); i++) text += (i > 0 ? ", " : "") + get(i);
    return text + "]";
  }
}
