package java.util;

public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable {
  @Fixed private final LinkedList<E> elements = new LinkedList<>();

  public ArrayDeque() {}
  public ArrayDeque(int capacity) {}
  public ArrayDeque(Collection<? extends E> others) { addAll(others); }

  /** The JDK works it out from two indexes. */
  public int size() { elements.overlaps.read(); return elements.size(); }
  public Iterator<E> iterator() { return elements.iterator(); }
  public void addFirst(E element) { elements.addFirst(Objects.requireNonNull(element)); }
  public void addLast(E element) { elements.addLast(Objects.requireNonNull(element)); }
  public E pollFirst() { return elements.pollFirst(); }
  public E pollLast() { return elements.pollLast(); }
  public E peekFirst() { return elements.peekFirst(); }
  public E peekLast() { return elements.peekLast(); }
  public void clear() { elements.clear(); }
}
