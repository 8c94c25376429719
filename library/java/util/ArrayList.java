package java.util;

/** Its first ten elements. It reads and writes what the JDK's does, in that order, so races are exact too. */
public class ArrayList<E> implements List<E>, Cloneable {
  private static final int CAPACITY = 10;
  @Fixed private static final Object[] NONE = {};

  private Object[] elements = NONE;
  private int size;

  public int size() { return size; }
  public boolean isEmpty() { return size == 0; }
  public E get(int index) { return (E) at(Objects.checkIndex(index, size)); }

  public boolean add(E element) {
    Object[] into = elements;
    int at = size;
    if (at == into.length) {
      if (size >= CAPACITY || elements != NONE) Checker.limit("an ArrayList is copied as it grows");
      elements = into = new Object[CAPACITY];
    }
    into[at] = element;
    size = at + 1;
    return true;
  }

  public Iterator<E> iterator() { throw Checker.unsupported("iterating over an ArrayList"); }
  public boolean equals(Object other) { throw Checker.unsupported("ArrayList.equals"); }
  public int hashCode() { throw Checker.unsupported("ArrayList.hashCode"); }
  public String toString() { throw Checker.unsupported("ArrayList.toString"); }

  private Object at(int index) { return elements[index]; }
}
