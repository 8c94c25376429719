// One at a time there is no spurious wake-up, so pass would block.
public class WakesEarly {
  public synchronized void pass() throws InterruptedException { wait(); }
}

//= violated
//= deadlock: pass()  ||  pass() never returns  |  deadlock: B waits for ever at line 3
