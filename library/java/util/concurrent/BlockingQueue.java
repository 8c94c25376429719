package java.util.concurrent;

public interface BlockingQueue<E> extends Queue<E> {
  void put(E element);
  E take();
  boolean offer(E element, long time, TimeUnit unit);
  E poll(long time, TimeUnit unit);
  int remainingCapacity();

  default int drainTo(Collection<? super E> others) {
    Arguments.require(Checker.notNull(others) != this, null);
    int count = 0;
    for (E element = poll(); element != null; element = poll(), count++) others.add(element);
    return count;
  }
}
