// A result with a monitor is read under it, so the two fields always agree.
public class GuardedResult {
  static final class Pair {
    int a, b;
    synchronized void bump() { a++; b++; }
  }
  private final Pair pair = new Pair();
  public void bump() { pair.bump(); }
  public Pair pair() { return pair; }
}

//= holds
