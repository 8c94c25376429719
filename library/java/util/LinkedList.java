package java.util;

public class LinkedList<E> extends RingList<E> implements List<E>, Deque<E> {
  public LinkedList() {}
  public LinkedList(Collection<? extends E> elements) { addAll(elements); }
}
