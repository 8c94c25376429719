package java.lang;

import java.io.PrintStream;

public final class System {
  public static final PrintStream out = new PrintStream(), err = new PrintStream();

  public static String lineSeparator() { return "\n"; }
  public static void gc() {}
  public static void exit(int status) { Checker.exit(status); }

  public static void arraycopy(Object from, int start, Object to, int at, int count) {
    AnyArray.copy(from, start, to, at, count);
  }
}
