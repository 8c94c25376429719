// In three threads, some order gives every result, but not one in which a call that has ended comes first.
public class StaleCopy {
  private volatile int primary, mirror;
  public void set() {
    primary = 1;
    mirror = 1;
  }
  public int fast() { return mirror; }
  public int exact() { return primary; }
}

//= violated
//= normal: set()  ||  exact() = 1; fast() = 0
