public class ClockSteers {
  public boolean isEven() {
    if (System.nanoTime() % 2 == 0) return true;
    return false;
  }
}

//= incomplete
//= gap: the clock or a wide random draw decides what happens at line 3, and only some of its values were tried
