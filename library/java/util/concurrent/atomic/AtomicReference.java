package java.util.concurrent.atomic;

/** Each native method is the access of that name to `value`. */
public class AtomicReference<V> {
  private volatile V value;

  public AtomicReference() {}
  public AtomicReference(V initial) { value = initial; }

  public final native V get();
  public final native V getPlain();
  public final native V getOpaque();
  public final native V getAcquire();
  public final native void set(V next);
  public final native void lazySet(V next);
  public final native void setPlain(V next);
  public final native void setOpaque(V next);
  public final native void setRelease(V next);
  public final native V getAndSet(V next);
  public final native boolean compareAndSet(V expected, V next);
  public final native boolean weakCompareAndSet(V expected, V next);
  public final native boolean weakCompareAndSetPlain(V expected, V next);
  public final native boolean weakCompareAndSetVolatile(V expected, V next);
  public final native boolean weakCompareAndSetAcquire(V expected, V next);
  public final native boolean weakCompareAndSetRelease(V expected, V next);
  public final native V compareAndExchange(V expected, V next);
  public final native V compareAndExchangeAcquire(V expected, V next);
  public final native V compareAndExchangeRelease(V expected, V next);
  public String toString() { return "" + get(); }

  public final V getAndUpdate(UnaryOperator<V> f) { return update(f, true); }
  public final V updateAndGet(UnaryOperator<V> f) { return update(f, false); }

  public final V getAndAccumulate(V x, BinaryOperator<V> f) {
    return update(old -> f.apply(old, x), true);
  }

  public final V accumulateAndGet(V x, BinaryOperator<V> f) {
    return update(old -> f.apply(old, x), false);
  }

  private V update(UnaryOperator<V> f, boolean givesOld) {
    for (;;) {
      V old = get(), next = f.apply(old);
      if (compareAndSet(old, next)) return givesOld ? old : next;
    }
  }
}
