// A call that spins for ever is right where it would also do so alone.
public class SpinningGate {
  private volatile boolean isOpen;
  public void open() { isOpen = true; }
  public void pass() { while (!isOpen) Thread.onSpinWait(); }
}

//= holds
