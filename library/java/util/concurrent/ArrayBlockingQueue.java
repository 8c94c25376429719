package java.util.concurrent;

public class ArrayBlockingQueue<E> extends SlotQueue<E> implements BlockingQueue<E> {
  public ArrayBlockingQueue(int capacity) { super(capacity); }
  public ArrayBlockingQueue(int capacity, boolean fair) { super(capacity); }
}
