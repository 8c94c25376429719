package jmmcheck;

abstract class SynchronizedCollection<E, C extends Collection<E>> implements Collection<E> {
  @Fixed final C inner;

  SynchronizedCollection(C inner) { this.inner = Checker.notNull(inner); }

  public synchronized int size() { return inner.size(); }
  public synchronized boolean add(E element) { return inner.add(element); }
  public synchronized boolean addAll(Collection<? extends E> others) { return inner.addAll(others); }
  public synchronized boolean contains(Object wanted) { return inner.contains(wanted); }
  public synchronized boolean containsAll(Collection<?> others) { return inner.containsAll(others); }
  public synchronized boolean remove(Object wanted) { return inner.remove(wanted); }
  public synchronized boolean removeIf(Predicate<? super E> test) { return inner.removeIf(test); }
  public synchronized void forEach(Consumer<? super E> action) { inner.forEach(action); }
  public synchronized <T> T[] toArray(T[] array) { return inner.toArray(array); }
  public synchronized boolean equals(Object other) { return this == other || inner.equals(other); }
  public synchronized int hashCode() { return inner.hashCode(); }
  public synchronized String toString() { return inner.toString(); }
  /** The caller must hold the monitor. */
  public Iterator<E> iterator() { return inner.iterator(); }
}
