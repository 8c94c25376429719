// The first call after sees nothing wrong.
public class SecondCallAfter {
  private volatile int pending, published;
  public void add() { pending++; }
  public synchronized int swap() {
    int old = published;
    published = pending;
    return old;
  }
}

//= violated
//= normal: add()  ||  add()  |  after: swap() = 0; swap() = 1
//= lost: SecondCallAfter.pending 4 4
