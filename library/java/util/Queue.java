package java.util;

public interface Queue<E> extends Collection<E> {
  boolean offer(E element);
  E poll();
  E peek();

  default boolean add(E element) {
    if (!offer(element)) throw new IllegalStateException("Queue full");
    return true;
  }

  default E remove() {
    E head = poll();
    if (head == null) throw new NoSuchElementException();
    return head;
  }

  default E element() {
    E head = peek();
    if (head == null) throw new NoSuchElementException();
    return head;
  }
}
