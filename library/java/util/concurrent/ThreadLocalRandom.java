package java.util.concurrent;

/** Small draws, which give every value. */
public final class ThreadLocalRandom {
  private ThreadLocalRandom() {}

  public static ThreadLocalRandom current() { return new ThreadLocalRandom(); }
  public boolean nextBoolean() { return Checker.choose(); }

  public int nextInt(int bound) {
    Arguments.require(bound > 0, "bound must be positive");
    return Checker.randomBelow(bound);
  }

  public int nextInt(int origin, int bound) {
    Arguments.require(origin < bound, "bound must be greater than origin");
    return origin + Checker.randomBelow(bound - origin);
  }

  public boolean equals(Object other) { throw Checker.unsupported("ThreadLocalRandom.equals"); }
}
