package java.util.function;

public interface Function<T, R> {
  R apply(T value);

  default <V> Function<T, V> andThen(Function<? super R, ? extends V> after) { Checker.notNull(after); return value -> after.apply(apply(value)); }
  default <V> Function<V, R> compose(Function<? super V, ? extends T> before) { Checker.notNull(before); return value -> apply(before.apply(value)); }
  static <T> Function<T, T> identity() { return value -> value; }
}
