package java.lang;

public class Object {
  public boolean equals(Object other) { return this == other; }
  public int hashCode() { throw Checker.unsupported("an identity hash"); }
  public native String toString();
  public final native Class<?> getClass();
  protected native Object clone();

  public final void wait() { WaitSets.await(WaitSets.owned(this), false); }

  public final void wait(long millis) {
    Arguments.millis(millis);
    if (millis != 0) Arguments.shortTimeOut(millis);
    WaitSets.await(WaitSets.owned(this), millis != 0);
  }

  public final void wait(long millis, int nanos) { wait(Arguments.millis(millis, nanos)); }
  public final void notify() { WaitSets.wake(WaitSets.owned(this), false); }
  public final void notifyAll() { WaitSets.wake(WaitSets.owned(this), true); }
}
