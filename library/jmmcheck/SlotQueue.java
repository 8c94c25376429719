package jmmcheck;

/**
 * The concurrent queues. Each element has a slot of its own, stored with release and loaded with acquire, so
 * putting an element happens before taking that element, and nothing else is ordered.
 */
abstract class SlotQueue<E> extends AbstractCollection<E> implements Queue<E> {
  static final int UNBOUNDED = 0x7FFFFFFF;
  private static final int SLOTS = 32;

  @Fixed private final Object[] slots = new Object[SLOTS];
  @Fixed private final int capacity;
  private volatile int taken, reserved;

  SlotQueue(int capacity) {
    if (capacity <= 0) throw new IllegalArgumentException();
    this.capacity = capacity;
  }

  public boolean offer(E element) {
    Checker.notNull(element);
    int slot;
    if (capacity >= SLOTS) {
      slot = Access.getAndAddPlain(reserved, 1);
    } else {
      do {
        slot = Access.getOpaque(reserved);
        if (slot - Access.getOpaque(taken) >= capacity) return false;
      } while (!Access.compareAndSetPlain(reserved, slot, slot + 1));
    }
    if (slot >= SLOTS - 1) Checker.limit("more than the limit of 31 elements pass through a concurrent queue");
    Access.setRelease(slots[slot & SLOTS - 1], element);
    return true;
  }

  public E poll() {
    for (;;) {
      int slot = Access.getOpaque(taken);
      E element = at(slot);
      if (element == null ? slot >= Access.getOpaque(reserved) : claim(slot)) return element;
    }
  }

  public E peek() {
    for (;;) {
      int slot = Access.getOpaque(taken);
      E element = at(slot);
      if (element != null || slot >= Access.getOpaque(reserved)) return element;
    }
  }

  public E take() {
    for (;; Checker.block()) {
      Interrupts.check();
      int slot = Access.getOpaque(taken);
      E element = at(slot);
      if (element != null && claim(slot)) return element;
    }
  }

  public void put(E element) { for (Interrupts.check(); !offer(element); Interrupts.check()) Checker.block(); }
  public int remainingCapacity() { return capacity - size(); }
  public void clear() { while (poll() != null) {} }

  public boolean offer(E element, long time, TimeUnit unit) {
    Interrupts.check();
    if (Interrupts.timesOut(time, unit)) return offer(element);
    put(element);
    return true;
  }

  public E poll(long time, TimeUnit unit) {
    Interrupts.check();
    return Interrupts.timesOut(time, unit) ? poll() : take();
  }

  /** Both counters as they were at one moment. */
  public int size() {
    for (;;) {
      int first = Access.getAcquire(taken), end = Access.getAcquire(reserved);
      if (first == Access.getOpaque(taken)) return Math.max(0, end - first);
    }
  }

  public Iterator<E> iterator() {
    return new Iterator<E>() {
      private int slot = Access.getOpaque(taken);
      private E ahead = at(slot);

      public boolean hasNext() { return ahead != null; }
      public void remove() { Checker.unsupported("removing from the middle of a concurrent queue"); }

      public E next() {
        E element = ahead;
        if (element == null) throw new NoSuchElementException();
        ahead = at(++slot);
        return element;
      }
    };
  }

  private E at(int slot) { return (E) Access.getAcquire(slots[slot & SLOTS - 1]); }
  private boolean claim(int slot) { return Access.compareAndSetPlain(taken, slot, slot + 1); }
}
