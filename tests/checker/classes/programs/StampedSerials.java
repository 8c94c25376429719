// A time in the result hides nothing while the clock stands still.
public class StampedSerials {
  private volatile int serial;
  public String next() { return System.currentTimeMillis() / 1_000_000_000_000L + "-" + serial++; }
}

//= violated
//= normal: next() = "1-0"  ||  next() = "1-0"
//= lost: StampedSerials.serial 4 4
