package java.util;

public interface List<E> extends Collection<E> {
  E get(int index);
  default E set(int index, E element) { throw new UnsupportedOperationException(); }
  default void add(int index, E element) { throw new UnsupportedOperationException(); }
  default E remove(int index) { throw new UnsupportedOperationException(); }
  default boolean contains(Object wanted) { return indexOf(wanted) >= 0; }
  static <E> List<E> of(E... elements) { return ReadOnlyList.withoutNulls(elements.clone()); }
  static <E> List<E> copyOf(Collection<? extends E> elements) { return ReadOnlyList.withoutNulls(elements.toArray()); }

  default int indexOf(Object wanted) {
    for (int i = 0; i < size(); i++) if (Objects.equals(wanted, get(i))) return i;
    return -1;
  }

  default void sort(Comparator<? super E> given) {
    Comparator<E> order = given != null ? given : Comparator.naturalOrder();
    for (int i = 1; i < size(); i++) {
      for (int j = i; j > 0 && order.compare(get(j - 1), get(j)) > 0; j--) set(j, set(j - 1, get(j)));
    }
  }
}
