package java.lang;

public final class Short extends Number implements Comparable<Short> {
  public static final short MIN_VALUE = -32768, MAX_VALUE = 32767;
  public static final int SIZE = 16, BYTES = 2;

  @Fixed private final short value;

  public Short(short value) { this.value = value; }

  public static Short valueOf(short value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) { return other instanceof Short that && value == that.value; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Short other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(short value) { return "" + value; }
  public static int hashCode(short value) { return value; }
  public static int compare(short a, short b) { return a - b; }
  public static short parseShort(String text) { return (short) Digits.parse(text, MIN_VALUE, MAX_VALUE); }
  public static Short valueOf(String text) { return parseShort(text); }
}
