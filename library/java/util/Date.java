package java.util;

/** The time is not modelled, so it prints as "?". */
public class Date {
  public long getTime() { return Checker.unknown(); }
  public String toString() { return "" + getTime(); }
}
