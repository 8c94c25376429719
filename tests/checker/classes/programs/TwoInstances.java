// The two objects are alike, but not the same.
public class TwoInstances {
  private static volatile int[] shared;
  public static int[] get() {
    int[] seen = shared;
    if (seen == null) shared = seen = new int[] {7};
    return seen;
  }
}

//= violated
//= normal: get() = [7] (object 1)  ||  get() = [7] (object 2)
