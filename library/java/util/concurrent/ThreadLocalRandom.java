package java.util.concurrent;

public class ThreadLocalRandom extends Random {
  public static ThreadLocalRandom current() { return new ThreadLocalRandom(); }
}
