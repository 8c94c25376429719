// The clock decides a branch.
class ClockSteers {
  public static void main(String[] args) throws Exception {
    if (System.currentTimeMillis() % 100_000 == 77_777) throw new IllegalStateException();
  }
}

//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 4, and only some of its values were tried
