package java.util;

public interface Collection<E> extends Iterable<E> {
  int size();
  default boolean isEmpty() { return size() == 0; }
  default boolean add(E element) { throw new UnsupportedOperationException(); }
  default boolean removeAll(Collection<?> others) { return removeIf(others::contains); }
  default boolean retainAll(Collection<?> others) { return removeIf(((Predicate<E>) others::contains).negate()); }
  default void clear() { removeIf(element -> true); }
  default Object[] toArray() { return toArray(new Object[0]); }

  default boolean contains(Object wanted) {
    for (E element : this) if (Objects.equals(wanted, element)) return true;
    return false;
  }

  default boolean containsAll(Collection<?> others) {
    for (Object other : others) if (!contains(other)) return false;
    return true;
  }

  default boolean addAll(Collection<? extends E> others) {
    boolean changed = false;
    for (E other : others) changed |= add(other);
    return changed;
  }

  default boolean remove(Object wanted) {
    for (Iterator<E> at = iterator(); at.hasNext(); ) {
      if (!Objects.equals(wanted, at.next())) continue;
      at.remove();
      return true;
    }
    return false;
  }

  default boolean removeIf(Predicate<? super E> test) {
    Checker.notNull(test);
    boolean changed = false;
    for (Iterator<E> at = iterator(); at.hasNext(); ) {
      if (!test.test(at.next())) continue;
      at.remove();
      changed = true;
    }
    return changed;
  }

  default <T> T[] toArray(T[] array) {
    int count = size(), next = 0;
    if (array.length < count) array = Arrays.copyOf(array, count);
    for (E element : this) array[next++] = (T) element;
    if (next < array.length) array[next] = null;
    return array;
  }
}
