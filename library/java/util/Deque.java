package java.util;

public interface Deque<E> extends Queue<E> {
  void addFirst(E element);
  void addLast(E element);
  E pollFirst();
  E pollLast();
  E peekFirst();
  E peekLast();

  default boolean offerFirst(E element) { addFirst(element); return true; }
  default boolean offerLast(E element) { addLast(element); return true; }
  default boolean offer(E element) { return offerLast(element); }
  default void push(E element) { addFirst(element); }
  default E poll() { return pollFirst(); }
  default E peek() { return peekFirst(); }
  default E pop() { return removeFirst(); }
  default E remove() { return removeFirst(); }
  default E element() { return getFirst(); }
  default E removeFirst() { checkNotEmpty(); return pollFirst(); }
  default E removeLast() { checkNotEmpty(); return pollLast(); }
  default E getFirst() { checkNotEmpty(); return peekFirst(); }
  default E getLast() { checkNotEmpty(); return peekLast(); }

  private void checkNotEmpty() { if (isEmpty()) throw new NoSuchElementException(); }
}
