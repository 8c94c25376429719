// Safe with one producer and one consumer.
public class Ring {
  private final boolean[] slots = new boolean[2];
  private volatile int head, tail;
  public boolean offer(boolean item) {
    if (tail - head == slots.length) return false;
    slots[tail % slots.length] = item;
    tail++;
    return true;
  }
  public Boolean poll() {
    if (head == tail) return null;
    boolean item = slots[head % slots.length];
    head++;
    return item;
  }
}
