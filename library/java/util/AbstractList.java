package java.util;

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
  protected int modCount;

  public boolean add(E element) { add(size(), element); return true; }

  public boolean remove(Object wanted) {
    int index = indexOf(wanted);
    if (index >= 0) remove(index);
    return index >= 0;
  }

  public boolean equals(Object other) {
    if (!(other instanceof List<?> that) || size() != that.size()) return false;
    for (int i = 0; i < size(); i++) if (!Objects.equals(get(i), that.get(i))) return false;
    return true;
  }

  public int hashCode() { return Objects.hash(toArray()); }

  /** Only an iterator looks at the count. */
  void modified() { if (Checker.isNeeded("iteration")) modCount++; }

  public Iterator<E> iterator() {
    Checker.need("iteration");
    return new Iterator<E>() {
      private int next, last = -1, expected = modCount;

      public boolean hasNext() { return next != size(); }

      public E next() {
        if (modCount != expected) throw new ConcurrentModificationException();
        if (next >= size()) throw new NoSuchElementException();
        return get(last = next++);
      }

      public void remove() {
        if (last < 0) throw new IllegalStateException();
        if (modCount != expected) throw new ConcurrentModificationException();
        AbstractList.this.remove(next = last);
        last = -1;
        expected = modCount;
      }
    };
  }
}
