package java.util.concurrent.atomic;

/** Each native method is the access of that name to `array[i]`. */
public class AtomicReferenceArray<V> {
  private final V[] array;

  public AtomicReferenceArray(int length) { array = (V[]) new Object[length]; }
  public AtomicReferenceArray(V[] initial) { array = initial.clone(); }

  public final int length() { return array.length; }
  public final native V get(int i);
  public final native V getPlain(int i);
  public final native V getOpaque(int i);
  public final native V getAcquire(int i);
  public final native void set(int i, V next);
  public final native void lazySet(int i, V next);
  public final native void setPlain(int i, V next);
  public final native void setOpaque(int i, V next);
  public final native void setRelease(int i, V next);
  public final native V getAndSet(int i, V next);
  public final native boolean compareAndSet(int i, V expected, V next);
  public final native boolean weakCompareAndSet(int i, V expected, V next);
  public final native boolean weakCompareAndSetPlain(int i, V expected, V next);
  public final native boolean weakCompareAndSetVolatile(int i, V expected, V next);
  public final native boolean weakCompareAndSetAcquire(int i, V expected, V next);
  public final native boolean weakCompareAndSetRelease(int i, V expected, V next);
  public final native V compareAndExchange(int i, V expected, V next);
  public final native V compareAndExchangeAcquire(int i, V expected, V next);
  public final native V compareAndExchangeRelease(int i, V expected, V next);

  public final V getAndUpdate(int i, UnaryOperator<V> f) { return update(i, f, true); }
  public final V updateAndGet(int i, UnaryOperator<V> f) { return update(i, f, false); }

  public final V getAndAccumulate(int i, V x, BinaryOperator<V> f) {
    return update(i, old -> f.apply(old, x), true);
  }

  public final V accumulateAndGet(int i, V x, BinaryOperator<V> f) {
    return update(i, old -> f.apply(old, x), false);
  }

  private V update(int i, UnaryOperator<V> f, boolean givesOld) {
    for (;;) {
      V old = get(i), next = f.apply(old);
      if (compareAndSet(i, old, next)) return givesOld ? old : next;
    }
  }

  public String toString() {
    String text = "[";
    for (int i = 0; i < length(); i++) text += (i > 0 ? ", " : "") + get(i);
    return text + "]";
  }
}
