package java.util;

public class Stack<E> extends Vector<E> {
  public E push(E element) { add(element); return element; }
  public boolean empty() { return isEmpty(); }
  public synchronized E pop() { return inner.remove(top()); }
  public synchronized E peek() { return inner.get(top()); }

  private int top() {
    if (inner.isEmpty()) throw new EmptyStackException();
    return inner.size() - 1;
  }
}
