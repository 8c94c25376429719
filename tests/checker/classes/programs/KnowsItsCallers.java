import java.util.concurrent.locks.ReentrantLock;

// One at a time, each call is still made by its own thread. An exception is a result.
public class KnowsItsCallers {
  private final ReentrantLock lock = new ReentrantLock();
  public void enter() { lock.lock(); }
  public void leave() { lock.unlock(); }
}

//= holds
