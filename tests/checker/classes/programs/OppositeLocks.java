public class OppositeLocks {
  private final Object a = new Object(), b = new Object();
  public void forth() { synchronized (a) { synchronized (b) {} } }
  public void back() { synchronized (b) { synchronized (a) {} } }
}

//= violated
//= deadlock: forth() never returns  ||  back() never returns  |  deadlock: A waits for ever at line 3
