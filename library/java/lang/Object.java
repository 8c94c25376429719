package java.lang;

public class Object {
  public boolean equals(Object other) { return this == other; }
  public int hashCode() { return Checker.identityHash(this); }
  public native String toString();
  public final native Class<?> getClass();
  protected native Object clone();

  public final void wait() { WaitSets.await(this, WaitSets.owned(this), false, false, true); }

  public final void wait(long millis) {
    Arguments.millis(millis);
    boolean timed = Checker.isUnknown(millis) || millis != 0;
    WaitSets.await(this, WaitSets.owned(this), false, timed, true);
  }

  public final void wait(long millis, int nanos) { wait(Arguments.millis(millis, nanos)); }
  public final void notify() { WaitSets.wake(WaitSets.owned(this), false); }
  public final void notifyAll() { WaitSets.wake(WaitSets.owned(this), true); }
}
