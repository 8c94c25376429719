package java.util;

/** Every value can come up, whatever the seed. */
public class Random {
  public Random() {}
  public Random(long seed) {}

  public int nextInt(int bound) {
    if (Checker.isConstant(bound) && bound <= 0) throw new IllegalArgumentException("bound must be positive");
    return Checker.randomBelow(bound);
  }

  public int nextInt(int origin, int bound) { return origin + nextInt(bound - origin); }
  public boolean nextBoolean() { return Checker.choose(); }
  public int nextInt() { return (int) nextLong(); }
  public long nextLong() { return Checker.unknown(); }
  public long nextLong(long bound) { return nextLong(); }
  public long nextLong(long origin, long bound) { return nextLong(); }
  public float nextFloat() { return nextLong(); }
  public double nextDouble() { return nextLong(); }
}
