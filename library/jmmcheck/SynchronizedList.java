package jmmcheck;

class SynchronizedList<E> extends SynchronizedCollection<E, List<E>> implements List<E> {
  SynchronizedList(List<E> inner) { super(inner); }

  public synchronized E get(int index) { return inner.get(index); }
  public synchronized E set(int index, E element) { return inner.set(index, element); }
  public synchronized void add(int index, E element) { inner.add(index, element); }
  public synchronized E remove(int index) { return inner.remove(index); }
  public synchronized int indexOf(Object wanted) { return inner.indexOf(wanted); }
  public synchronized void clear() { inner.clear(); }
  public synchronized void sort(Comparator<? super E> order) { inner.sort(order); }
}
