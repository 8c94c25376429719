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
    if (present) return value;
    T first = initialValue();
    put(first, true);
    return first;
  }

  public void set(T next) { put(next, true); }
  public void remove() { put(null, false); }

  private void put(T next, boolean has) {
    value = next;
    present = has;
  }
}
