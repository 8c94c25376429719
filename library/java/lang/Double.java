package java.lang;

public final class Double extends Number implements Comparable<Double> {
  public static final double MIN_VALUE = 0x1p-1074, MAX_VALUE = 0x1.FFFFFFFFFFFFFp1023;
  public static final int SIZE = 64, BYTES = 8;
  public static final double NaN = 0 / 0d, POSITIVE_INFINITY = 1 / 0d, NEGATIVE_INFINITY = -1 / 0d;

  @Fixed private final double value;

  public Double(double value) { this.value = value; }

  public static Double valueOf(double value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return value; }
  public boolean equals(Object other) { return other instanceof Double that && compare(value, that.value) == 0; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Double other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(double value) { return "" + value; }
  public static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }
  public static int compare(double a, double b) { return a < b ? -1 : a > b ? 1 : Long.compare(doubleToLongBits(a), doubleToLongBits(b)); }
  public static double sum(double a, double b) { return a + b; }
  public static double min(double a, double b) { return Math.min(a, b); }
  public static double max(double a, double b) { return Math.max(a, b); }
  public boolean isNaN() { return isNaN(value); }
  public static boolean isNaN(double value) { return value != value; }
  public static boolean isInfinite(double value) { return Math.abs(value) == POSITIVE_INFINITY; }
  public static boolean isFinite(double value) { return Math.abs(value) <= MAX_VALUE; }
  public static long doubleToLongBits(double value) { return isNaN(value) ? 0x7FF8000000000000L : Checker.sameBits(value); }
  public static long doubleToRawLongBits(double value) { return Checker.sameBits(value); }
  public static double longBitsToDouble(long bits) { return Checker.sameBits(bits); }
}
