package java.util.concurrent.atomic;

/** Each native method is the access of that name to `value`. */
public class AtomicBoolean {
  private volatile boolean value;

  public AtomicBoolean() {}
  public AtomicBoolean(boolean initial) { value = initial; }

  public final native boolean get();
  public final native boolean getPlain();
  public final native boolean getOpaque();
  public final native boolean getAcquire();
  public final native void set(boolean next);
  public final native void lazySet(boolean next);
  public final native void setPlain(boolean next);
  public final native void setOpaque(boolean next);
  public final native void setRelease(boolean next);
  public final native boolean getAndSet(boolean next);
  public final native boolean compareAndSet(boolean expected, boolean next);
  public final native boolean weakCompareAndSet(boolean expected, boolean next);
  public final native boolean weakCompareAndSetPlain(boolean expected, boolean next);
  public final native boolean weakCompareAndSetVolatile(boolean expected, boolean next);
  public final native boolean weakCompareAndSetAcquire(boolean expected, boolean next);
  public final native boolean weakCompareAndSetRelease(boolean expected, boolean next);
  public final native boolean compareAndExchange(boolean expected, boolean next);
  public final native boolean compareAndExchangeAcquire(boolean expected, boolean next);
  public final native boolean compareAndExchangeRelease(boolean expected, boolean next);
  public String toString() { return "" + get(); }
}
