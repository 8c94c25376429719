package java.util.concurrent.atomic;

public class AtomicLongFieldUpdater<T> {
  @Fixed private final VarHandle field;

  private AtomicLongFieldUpdater(VarHandle field) { this.field = field; }

  public static <T> AtomicLongFieldUpdater<T> newUpdater(Class<T> owner, String name) {
    return new AtomicLongFieldUpdater<>(Updaters.handle(owner, name, long.class, "Must be long type"));
  }

  public long get(T holder) { return (long) field.getVolatile(Updaters.checked(holder)); }
  public void set(T holder, long next) { field.setVolatile(Updaters.checked(holder), next); }
  public void lazySet(T holder, long next) { field.setRelease(Updaters.checked(holder), next); }
  public long getAndSet(T holder, long next) { return (long) field.getAndSet(Updaters.checked(holder), next); }
  public long getAndAdd(T holder, long delta) { return (long) field.getAndAdd(Updaters.checked(holder), delta); }
  public boolean compareAndSet(T holder, long expected, long next) { return field.compareAndSet(Updaters.checked(holder), expected, next); }

  public boolean weakCompareAndSet(T holder, long expected, long next) {
    return field.compareAndSet(Updaters.checked(holder), expected, next);
  }

  public final long addAndGet(T holder, long delta) { return getAndAdd(holder, delta) + delta; }
  public final long getAndIncrement(T holder) { return getAndAdd(holder, 1); }
  public final long getAndDecrement(T holder) { return getAndAdd(holder, -1); }
  public final long incrementAndGet(T holder) { return addAndGet(holder, 1); }
  public final long decrementAndGet(T holder) { return addAndGet(holder, -1); }
  public final long getAndUpdate(T holder, LongUnaryOperator f) { return update(holder, f, true); }
  public final long updateAndGet(T holder, LongUnaryOperator f) { return update(holder, f, false); }

  public final long getAndAccumulate(T holder, long x, LongBinaryOperator f) {
    return update(holder, old -> f.applyAsLong(old, x), true);
  }

  public final long accumulateAndGet(T holder, long x, LongBinaryOperator f) {
    return update(holder, old -> f.applyAsLong(old, x), false);
  }

  private long update(T holder, LongUnaryOperator f, boolean givesOld) {
    for (;;) {
      long old = get(holder), next = f.applyAsLong(old);
      if (compareAndSet(holder, old, next)) return givesOld ? old : next;
    }
  }
}
