package jmmcheck;

/** Arrays.asList, and lists that show an array that never changes. */
final class ArrayView<E> extends AbstractList<E> {
  @Fixed private final Object[] elements;
  @Fixed private final boolean writable;

  ArrayView(Object[] elements, boolean writable) { this.elements = Checker.notNull(elements); this.writable = writable; }

  public int size() { return elements.length; }
  public E get(int index) { return (E) elements[index]; }

  public E set(int index, E element) {
    if (!writable) throw new UnsupportedOperationException();
    E old = get(index);
    elements[index] = element;
    return old;
  }
}
