// One class with many kinds of instruction, call site and attribute, for tests that damage its class file.
import java.lang.invoke.*;
import java.util.function.*;

record Fuzzed(int count, Object link) implements Runnable {
  static final long WIDE = 1L << 40;
  static volatile int shared;

  @Override public synchronized void run() { shared += count; }

  static double compute(int[][] grid, long wide, float real) {
    for (int i = 0; i < grid.length; i++) grid[i][i & 1] += (int) (wide >> i) / (i + 1);
    switch (grid[1][1]) {
      case 0, 1, 2 -> wide++;
      case 900 -> real %= 2;
      default -> wide = (byte) wide;
    }
    return wide * real;
  }

  @Deprecated
  public static void main(String[] args) throws Throwable {
    Fuzzed one = new Fuzzed(1, args.clone());
    Thread other = new Thread(one);
    other.start();
    VarHandle cells = MethodHandles.arrayElementVarHandle(long[].class);
    long[] longs = {WIDE, 2};
    System.arraycopy(longs, 0, longs, 1, 1);
    LongFunction<Object> text = value -> value + " " + one.equals(new Fuzzed(1, null)) + compute(new int[2][2], value, 1.5f);
    try {
      synchronized (one) {
        System.out.println((String) text.apply((long) cells.getAndAdd(longs, 1, 3L)) + args[shared]);
      }
    } catch (IndexOutOfBoundsException e) {
      shared--;
    } finally {
      other.join();
    }
  }
}
