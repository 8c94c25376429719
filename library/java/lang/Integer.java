package java.lang;

public final class Integer extends Number implements Comparable<Integer> {
  public static final int MIN_VALUE = 0x80000000, MAX_VALUE = 0x7FFFFFFF;
  public static final int SIZE = 32, BYTES = 4;

  @Fixed private final int value;

  public Integer(int value) { this.value = value; }

  public static Integer valueOf(int value) { return value; }
  public int intValue() { return value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) { return other instanceof Integer that && value == that.value; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Integer other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(int value) { return "" + value; }
  public static int hashCode(int value) { return value; }
  public static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
  public static int sum(int a, int b) { return a + b; }
  public static int min(int a, int b) { return Math.min(a, b); }
  public static int max(int a, int b) { return Math.max(a, b); }
  public static int parseInt(String text) { return (int) Digits.parse(text, MIN_VALUE, MAX_VALUE); }
  public static Integer valueOf(String text) { return parseInt(text); }
  public static int signum(int value) { return compare(value, 0); }
  public static int bitCount(int value) { return Digits.count(value & 0xFFFFFFFFL); }
  public static int numberOfLeadingZeros(int value) { return SIZE - Digits.count(Digits.smear(value & 0xFFFFFFFFL)); }
  public static int numberOfTrailingZeros(int value) { return bitCount(~value & (value - 1)); }
  public static int highestOneBit(int value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
  public static int lowestOneBit(int value) { return value & -value; }
  public static String toHexString(int value) { return String.format("%x", value); }
  public static String toBinaryString(int value) { return Digits.binary(value & 0xFFFFFFFFL); }
}
