package java.lang;

import java.io.PrintStream;

public final class System {
  public static final PrintStream out = new PrintStream(), err = out;

  public static long currentTimeMillis() { return Checker.unknown(); }
  public static long nanoTime() { return Checker.unknown(); }
  public static int identityHashCode(Object object) { return Checker.identityHash(object); }
  public static String lineSeparator() { return "\n"; }
  public static void gc() {}
  public static void exit(int status) { Checker.exit(status); }

  public static void arraycopy(Object from, int start, Object to, int at, int count) {
    AnyArray.copy(from, start, to, at, count);
  }
}
