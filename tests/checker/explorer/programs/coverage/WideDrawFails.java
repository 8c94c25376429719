// A violation that is found counts.
class WideDrawFails {
  public static void main(String[] args) throws Exception {
    assert Math.random() < 0.9;
  }
}

//= violated
//= assertion: assertion failed in main at line 4
//= gap: the clock or a wide random draw decides what happens at line 4, and only some of its values were tried
