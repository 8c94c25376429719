package java.util;

/** The time is not modelled, so it prints as "?". */
public class Date implements Cloneable, Comparable<Date> {
  public long getTime() { return Checker.unknown(); }
  public String toString() { return "" + getTime(); }
}
