package java.util;

public class LinkedList<E> extends RingList<E> implements List<E>, Deque<E>, Cloneable {
  public LinkedList() { super(0); }
  public LinkedList(Collection<? extends E> elements) { this(); addAll(elements); }
}
