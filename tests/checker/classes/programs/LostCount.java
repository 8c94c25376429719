// Only a call after shows it.
public class LostCount {
  private volatile long n;
  public void hit() { n++; }
  public long count() { return n; }
}

//= violated
//= normal: hit()  ||  hit()  |  after: count() = 1
//= lost: LostCount.n 4 4
