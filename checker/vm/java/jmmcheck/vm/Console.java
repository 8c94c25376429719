package jmmcheck.vm;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** System.out and System.err. What a thread prints goes into its transcript, with no lock, so it orders nothing. */
final class Console extends PrintStream {
  Console() {
    super(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
  }

  @Override public void flush() {}
  @Override public void close() {}
  @Override public boolean checkError() { return false; }

  @Override public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }
  @Override public void write(byte[] bytes, int from, int count) {
    Vm.print(new String(bytes, from, count, StandardCharsets.UTF_8));
  }

  @Override public void print(String text) { Vm.print(text == null ? "null" : text); }
  @Override public void print(boolean value) { print(String.valueOf(value)); }
  @Override public void print(char value) { print(String.valueOf(value)); }
  @Override public void print(int value) { print(String.valueOf(value)); }
  @Override public void print(long value) { print(String.valueOf(value)); }
  @Override public void print(float value) { print(String.valueOf(value)); }
  @Override public void print(double value) { print(String.valueOf(value)); }
  @Override public void print(char[] value) { print(String.valueOf(value)); }
  @Override public void print(Object value) { print(String.valueOf(value)); }

  @Override public void println() { Vm.print("\n"); }
  @Override public void println(String text) { Vm.print((text == null ? "null" : text).concat("\n")); }
  @Override public void println(boolean value) { println(String.valueOf(value)); }
  @Override public void println(char value) { println(String.valueOf(value)); }
  @Override public void println(int value) { println(String.valueOf(value)); }
  @Override public void println(long value) { println(String.valueOf(value)); }
  @Override public void println(float value) { println(String.valueOf(value)); }
  @Override public void println(double value) { println(String.valueOf(value)); }
  @Override public void println(char[] value) { println(String.valueOf(value)); }
  @Override public void println(Object value) { println(String.valueOf(value)); }

  @Override public PrintStream format(String format, Object... arguments) {
    print(String.format(format, arguments));
    return this;
  }

  @Override public PrintStream format(Locale locale, String format, Object... arguments) {
    print(String.format(locale, format, arguments));
    return this;
  }
}
