package java.util.concurrent;

public class LinkedBlockingQueue<E> extends SlotQueue<E> implements BlockingQueue<E> {
  public LinkedBlockingQueue() { super(UNBOUNDED); }
  public LinkedBlockingQueue(int capacity) { super(capacity); }
}
