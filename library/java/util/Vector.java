package java.util;

public class Vector<E> extends SynchronizedList<E> implements Cloneable {
  public Vector() { super(new ArrayList<>()); }
  public Vector(int capacity) { this(); Arguments.capacity(capacity, "Illegal Capacity: "); }
  public Vector(Collection<? extends E> elements) { super(new ArrayList<>(elements)); }

  public synchronized E get(int index) { return inner.get(checked(index)); }
  public synchronized E remove(int index) { return inner.remove(checked(index)); }
  public synchronized E set(int index, E element) { return inner.set(checked(index), element); }
  public synchronized void add(int index, E element) { inner.add(index == inner.size() ? index : checked(index), element); }
  public void addElement(E element) { add(element); }
  public E elementAt(int index) { return get(index); }
  public void removeElementAt(int index) { remove(index); }
  public boolean removeElement(Object wanted) { return remove(wanted); }
  public void removeAllElements() { clear(); }
  public synchronized E firstElement() { last(); return inner.get(0); }
  public synchronized E lastElement() { return inner.get(last()); }

  public synchronized Iterator<E> iterator() {
    Iterator<E> at = inner.iterator();
    return new Iterator<E>() {
      public boolean hasNext() { return at.hasNext(); }
      public E next() { synchronized (Vector.this) { return at.next(); } }
      public void remove() { synchronized (Vector.this) { at.remove(); } }
    };
  }

  private int last() {
    if (inner.isEmpty()) throw new NoSuchElementException();
    return inner.size() - 1;
  }

  private int checked(int index) {
    if (index < 0 || index >= inner.size()) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + index);
    return index;
  }
}
