package java.util.concurrent;

/** Arrivals are numbered, and each group of `parties` leaves when its last has run the action. */
public class CyclicBarrier {
  @Fixed private final int parties;
  @Fixed private final Runnable action;
  private volatile int arrived, passed;

  public CyclicBarrier(int parties) { this(parties, null); }

  public CyclicBarrier(int parties, Runnable action) {
    if (parties <= 0) throw new IllegalArgumentException();
    this.parties = parties;
    this.action = action;
  }

  public int getParties() { return parties; }
  public int getNumberWaiting() { return Access.getOpaque(arrived) % parties; }

  public int await() {
    if (Interrupts.possible()) Checker.unsupported("a CyclicBarrier in a thread that is interrupted");
    int ticket = Access.getAndAdd(arrived, 1), index = parties - 1 - ticket % parties, group = ticket / parties;
    while (Access.getAcquire(passed) < (index == 0 ? group : group + 1)) Checker.block();
    if (index == 0) {
      if (action != null) action.run();
      Access.setRelease(passed, group + 1);
    }
    return index;
  }
}
