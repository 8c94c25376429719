package java.lang;

public interface Iterable<T> {
  Iterator<T> iterator();

  default void forEach(Consumer<? super T> action) {
    Checker.notNull(action);
    for (T element : this) action.accept(element);
  }
}
