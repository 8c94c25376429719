package java.lang;

public class ThreadLocal<T> {
  @PerThread private T value;
  @PerThread private boolean present;

  protected T initialValue() { return null; }

  public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
    Checker.notNull(supplier);
    return new ThreadLocal<S>() {
      protected S initialValue() { return supplier.get(); }
    };
  }

  public T get() {
    if (Checker.isPooled() ? Worker.slotOf(this).present : present) {
      return Checker.isPooled() ? (T) Worker.slotOf(this).value : value;
    }
    T first = initialValue();
    put(first, true);
    return first;
  }

  public void set(T next) { put(next, true); }
  public void remove() { put(null, false); }

  /** A pool's worker keeps its values from one task to the next, so they are in memory. */
  private void put(T next, boolean has) {
    if (Checker.isPooled()) {
      Worker.Slot slot = Worker.slotOf(this);
      slot.value = next;
      slot.present = has;
    } else {
      value = next;
      present = has;
    }
  }
}
