package java.util.concurrent;

public class ConcurrentLinkedQueue<E> extends SlotQueue<E> {
  public ConcurrentLinkedQueue() { super(UNBOUNDED); }
}
