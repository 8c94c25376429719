package java.util;

public final class Optional<T> {
  @Fixed private final T value;

  private Optional(T value) { this.value = value; }

  public static <T> Optional<T> empty() { return new Optional<>(null); }
  public static <T> Optional<T> of(T value) { return new Optional<>(Objects.requireNonNull(value)); }
  public static <T> Optional<T> ofNullable(T value) { return new Optional<>(value); }
  public boolean isPresent() { return value != null; }
  public boolean isEmpty() { return value == null; }
  public T get() { return orElseThrow(); }
  public T orElse(T other) { return value != null ? value : other; }
  public T orElseGet(Supplier<? extends T> other) { return value != null ? value : other.get(); }
  public T orElseThrow() { return orElseThrow(() -> new NoSuchElementException("No value present")); }
  public void ifPresent(Consumer<? super T> action) { if (value != null) action.accept(value); }
  public Optional<T> filter(Predicate<? super T> test) { Checker.notNull(test); return value == null || test.test(value) ? this : empty(); }
  public <U> Optional<U> map(Function<? super T, ? extends U> f) { Checker.notNull(f); return value == null ? empty() : ofNullable(f.apply(value)); }
  public boolean equals(Object other) { return other instanceof Optional<?> that && Objects.equals(value, that.value); }
  public int hashCode() { return Objects.hashCode(value); }
  public String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }

  public T orElseThrow(Supplier<? extends Throwable> failure) {
    if (value == null) throw failure.get();
    return value;
  }
}
