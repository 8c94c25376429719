package java.util;

public interface Comparator<T> {
  int compare(T a, T b);

  default Comparator<T> reversed() { return (a, b) -> compare(b, a); }
  static <T> Comparator<T> naturalOrder() { return (a, b) -> ((Comparable<T>) a).compareTo(b); }
  static <T> Comparator<T> reverseOrder() { return (a, b) -> ((Comparable<T>) b).compareTo(a); }

  static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key) {
    Checker.notNull(key);
    return (a, b) -> ((Comparable<U>) key.apply(a)).compareTo(key.apply(b));
  }

  static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
    Checker.notNull(key);
    return (a, b) -> Integer.compare(key.applyAsInt(a), key.applyAsInt(b));
  }
}
