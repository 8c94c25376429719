package jmmcheck;

/** List.of and Collections.unmodifiableList. Even a change that would do nothing is refused. */
final class ReadOnlyList<E> extends AbstractList<E> {
  @Fixed private final List<? extends E> inner;
  @Fixed private final boolean takesNull;

  ReadOnlyList(List<? extends E> inner, boolean takesNull) { this.inner = Checker.notNull(inner); this.takesNull = takesNull; }

  /** The array is the list's from now on. */
  static <E> List<E> withoutNulls(Object[] elements) {
    for (Object element : elements) Checker.notNull(element);
    return new ReadOnlyList<E>(new ArrayView<E>(elements, false), false);
  }

  public int size() { return inner.size(); }
  public E get(int index) { return inner.get(index); }
  public int indexOf(Object wanted) { return inner.indexOf(takesNull ? wanted : Checker.notNull(wanted)); }
  public boolean add(E element) { return refuse(); }
  public boolean addAll(Collection<? extends E> others) { return refuse(); }
  public boolean remove(Object wanted) { return refuse(); }
  public boolean removeIf(Predicate<? super E> test) { return refuse(); }
  public void sort(Comparator<? super E> order) { refuse(); }

  public Iterator<E> iterator() {
    Iterator<? extends E> at = inner.iterator();
    return new Iterator<E>() {
      public boolean hasNext() { return at.hasNext(); }
      public E next() { return at.next(); }
    };
  }

  private static boolean refuse() { throw new UnsupportedOperationException(); }
}
