package java.io;

/** Printing orders nothing. */
public class PrintStream implements Closeable {
  PrintStream() {}

  public void print(Object value) { Checker.print(value); }
  public void print(char[] text) { print(String.valueOf(text)); }
  public void println() { Checker.print("\n"); }
  public void println(Object value) { Checker.print(value + "\n"); }
  public void println(char[] text) { println(String.valueOf(text)); }
  public PrintStream printf(String pattern, Object... arguments) { return format(pattern, arguments); }
  public void flush() {}

  public PrintStream format(String pattern, Object... arguments) {
    Checker.print(Checker.format(pattern, arguments));
    return this;
  }
}
