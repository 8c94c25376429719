package java.util;

/** Every value can come up, whatever the seed. */
public class Random {
  public Random() {}
  public Random(long seed) {}

  public int nextInt(int bound) {
    checkRange(0, bound);
    return Checker.randomBelow(bound);
  }

  public int nextInt(int origin, int bound) { checkRange(origin, bound); return origin + Checker.randomBelow(bound - origin); }
  public boolean nextBoolean() { return Checker.choose(); }
  public int nextInt() { return (int) nextLong(); }
  public long nextLong() { return Checker.unknown() - Checker.unknown(); }
  public long nextLong(long bound) { return nextLong(0, bound); }
  public long nextLong(long origin, long bound) { checkRange(origin, bound); return origin + Checker.unknown(); }
  public float nextFloat() { return Checker.unknown(); }
  public double nextDouble() { return Checker.unknown(); }

  private static void checkRange(long origin, long bound) {
    if (Checker.isUnknown(origin) || Checker.isUnknown(bound) || origin < bound) return;
    Arguments.illegal(origin == 0 ? "bound must be positive" : "bound must be greater than origin");
  }
}
