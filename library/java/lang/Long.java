package java.lang;

public final class Long extends Number implements Comparable<Long> {
  public static final long MIN_VALUE = 0x8000000000000000L, MAX_VALUE = 0x7FFFFFFFFFFFFFFFL;
  public static final int SIZE = 64, BYTES = 8;

  @Fixed private final long value;

  public Long(long value) { this.value = value; }

  public static Long valueOf(long value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) { return other instanceof Long that && value == that.value; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Long other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(long value) { return "" + value; }
  public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
  public static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
  public static long sum(long a, long b) { return a + b; }
  public static long min(long a, long b) { return Math.min(a, b); }
  public static long max(long a, long b) { return Math.max(a, b); }
  public static long parseLong(String text) { return Digits.parse(text, MIN_VALUE, MAX_VALUE); }
  public static Long valueOf(String text) { return parseLong(text); }
  public static int signum(long value) { return compare(value, 0); }
  public static int bitCount(long value) { return Digits.count(value); }
  public static int numberOfLeadingZeros(long value) { return SIZE - Digits.count(Digits.smear(value)); }
  public static int numberOfTrailingZeros(long value) { return bitCount(~value & (value - 1)); }
  public static long highestOneBit(long value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
  public static long lowestOneBit(long value) { return value & -value; }
  public static String toHexString(long value) { return String.format("%x", value); }
  public static String toBinaryString(long value) { return Digits.binary(value); }
}
