package java.util.concurrent.atomic;

public class AtomicIntegerFieldUpdater<T> {
  @Fixed private final VarHandle field;

  private AtomicIntegerFieldUpdater(VarHandle field) { this.field = field; }

  public static <T> AtomicIntegerFieldUpdater<T> newUpdater(Class<T> owner, String name) {
    return new AtomicIntegerFieldUpdater<>(Updaters.handle(owner, name, int.class, "Must be integer type"));
  }

  public int get(T holder) { return (int) field.getVolatile(Updaters.checked(holder)); }
  public void set(T holder, int next) { field.setVolatile(Updaters.checked(holder), next); }
  public void lazySet(T holder, int next) { field.setRelease(Updaters.checked(holder), next); }
  public int getAndSet(T holder, int next) { return (int) field.getAndSet(Updaters.checked(holder), next); }
  public int getAndAdd(T holder, int delta) { return (int) field.getAndAdd(Updaters.checked(holder), delta); }
  public boolean compareAndSet(T holder, int expected, int next) { return field.compareAndSet(Updaters.checked(holder), expected, next); }

  public boolean weakCompareAndSet(T holder, int expected, int next) {
    return field.compareAndSet(Updaters.checked(holder), expected, next);
  }

  public final int addAndGet(T holder, int delta) { return getAndAdd(holder, delta) + delta; }
  public final int getAndIncrement(T holder) { return getAndAdd(holder, 1); }
  public final int getAndDecrement(T holder) { return getAndAdd(holder, -1); }
  public final int incrementAndGet(T holder) { return addAndGet(holder, 1); }
  public final int decrementAndGet(T holder) { return addAndGet(holder, -1); }
  public final int getAndUpdate(T holder, IntUnaryOperator f) { return update(holder, f, true); }
  public final int updateAndGet(T holder, IntUnaryOperator f) { return update(holder, f, false); }

  public final int getAndAccumulate(T holder, int x, IntBinaryOperator f) {
    return update(holder, old -> f.applyAsInt(old, x), true);
  }

  public final int accumulateAndGet(T holder, int x, IntBinaryOperator f) {
    return update(holder, old -> f.applyAsInt(old, x), false);
  }

  private int update(T holder, IntUnaryOperator f, boolean givesOld) {
    for (;;) {
      int old = get(holder), next = f.applyAsInt(old);
      if (compareAndSet(holder, old, next)) return givesOld ? old : next;
    }
  }
}
