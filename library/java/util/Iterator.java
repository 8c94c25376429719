package java.util;

public interface Iterator<E> {
  boolean hasNext();
  E next();
  default void remove() { throw new UnsupportedOperationException("remove"); }
  default void forEachRemaining(Consumer<? super E> action) { Checker.notNull(action); while (hasNext()) action.accept(next()); }
}
