package jmmcheck;

class SynchronizedList<E> implements List<E> {
  @Fixed final List<E> inner;

  SynchronizedList(List<E> inner) { this.inner = inner; }

  public synchronized int size() { return inner.size(); }
  public synchronized E get(int index) { return inner.get(index); }
  public synchronized E set(int index, E element) { return inner.set(index, element); }
  public synchronized boolean add(E element) { return inner.add(element); }
  public synchronized void add(int index, E element) { inner.add(index, element); }
  public synchronized boolean addAll(Collection<? extends E> others) { return inner.addAll(others); }
  public synchronized E remove(int index) { return inner.remove(index); }
  public synchronized boolean remove(Object wanted) { return inner.remove(wanted); }
  public synchronized boolean removeIf(Predicate<? super E> test) { return inner.removeIf(test); }
  public synchronized int indexOf(Object wanted) { return inner.indexOf(wanted); }
  public synchronized boolean containsAll(Collection<?> others) { return inner.containsAll(others); }
  public synchronized void clear() { inner.clear(); }
  public synchronized void sort(Comparator<? super E> order) { inner.sort(order); }
  public synchronized void forEach(Consumer<? super E> action) { inner.forEach(action); }
  public synchronized <T> T[] toArray(T[] array) { return inner.toArray(array); }
  public synchronized boolean equals(Object other) { return this == other || inner.equals(other); }
  public synchronized int hashCode() { return inner.hashCode(); }
  public synchronized String toString() { return inner.toString(); }
  /** The caller must hold the list's monitor. */
  public Iterator<E> iterator() { return inner.iterator(); }
}
