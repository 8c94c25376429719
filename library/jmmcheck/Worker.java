package jmmcheck;

/** The Thread that a pool's task sees as its own. It is never started. */
final class Worker extends Thread {
  /** The name under which its output is listed. */
  @Fixed final String label;
  @Fixed private final boolean cached;
  @Internal boolean free;
  private Slot slots;

  Worker(String name, boolean cached) {
    super(name, (Object) null);
    label = name;
    this.cached = cached;
  }

  boolean hasStarted() { return true; }

  /** The current worker's value of a ThreadLocal. */
  static Slot slotOf(Object key) {
    Worker self = (Worker) Thread.currentThread();
    if (self.cached) Checker.unsupported("a ThreadLocal in a pool that may reuse any of its threads");
    Slot first = self.slots;
    for (Slot slot = first; slot != null; slot = slot.next) if (slot.key == key) return slot;
    return self.slots = new Slot(key, first);
  }

  static final class Slot {
    @Fixed final Object key;
    @Fixed final Slot next;
    Object value;
    boolean present;

    Slot(Object key, Slot next) { this.key = key; this.next = next; }
  }
}
