package java.util.concurrent.atomic;

public class AtomicReferenceFieldUpdater<T, V> {
  @Fixed private final VarHandle field;

  private AtomicReferenceFieldUpdater(VarHandle field) { this.field = field; }

  public static <T, V> AtomicReferenceFieldUpdater<T, V> newUpdater(Class<T> owner, Class<V> type, String name) {
    return new AtomicReferenceFieldUpdater<>(Updaters.handle(owner, name, type, null));
  }

  public V get(T holder) { return (V) field.getVolatile(Updaters.checked(holder)); }
  public void set(T holder, V next) { field.setVolatile(Updaters.checked(holder), next); }
  public void lazySet(T holder, V next) { field.setRelease(Updaters.checked(holder), next); }
  public V getAndSet(T holder, V next) { return (V) field.getAndSet(Updaters.checked(holder), next); }
  public boolean compareAndSet(T holder, V expected, V next) { return field.compareAndSet(Updaters.checked(holder), expected, next); }

  public boolean weakCompareAndSet(T holder, V expected, V next) {
    return field.compareAndSet(Updaters.checked(holder), expected, next);
  }

  public final V getAndUpdate(T holder, UnaryOperator<V> f) { return update(holder, f, true); }
  public final V updateAndGet(T holder, UnaryOperator<V> f) { return update(holder, f, false); }

  public final V getAndAccumulate(T holder, V x, BinaryOperator<V> f) {
    return update(holder, old -> f.apply(old, x), true);
  }

  public final V accumulateAndGet(T holder, V x, BinaryOperator<V> f) {
    return update(holder, old -> f.apply(old, x), false);
  }

  private V update(T holder, UnaryOperator<V> f, boolean givesOld) {
    for (;;) {
      V old = get(holder), next = f.apply(old);
      if (compareAndSet(holder, old, next)) return givesOld ? old : next;
    }
  }
}
