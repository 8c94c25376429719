public class TwoCallsBefore {
  private volatile int level;
  public synchronized void raise() { if (level < 2) level++; }
  public boolean claim() {
    if (level != 2) return false;
    level = 3;
    return true;
  }
}

//= violated
//= normal: before: raise(); raise()  |  claim() = true  ||  claim() = true
