// Not every value is tried, so nothing is proved.
class WideDrawSteers {
  public static void main(String[] args) throws Exception {
    if (new Random().nextInt(1000) == 617) throw new IllegalStateException();
  }
}

//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 4, and only some of its values were tried
