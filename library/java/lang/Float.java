package java.lang;

public final class Float extends Number implements Comparable<Float> {
  public static final float MIN_VALUE = 0x1p-149f, MAX_VALUE = 0x1.FFFFFEp127f;
  public static final int SIZE = 32, BYTES = 4;
  public static final float NaN = 0 / 0f, POSITIVE_INFINITY = 1 / 0f, NEGATIVE_INFINITY = -1 / 0f;

  @Fixed private final float value;

  public Float(float value) { this.value = value; }

  public static Float valueOf(float value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) { return other instanceof Float that && compare(value, that.value) == 0; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Float other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(float value) { return "" + value; }
  public static int hashCode(float value) { return Integer.hashCode(floatToIntBits(value)); }
  public static int compare(float a, float b) { return a < b ? -1 : a > b ? 1 : Integer.compare(floatToIntBits(a), floatToIntBits(b)); }
  public static float sum(float a, float b) { return a + b; }
  public static float min(float a, float b) { return Math.min(a, b); }
  public static float max(float a, float b) { return Math.max(a, b); }
  public boolean isNaN() { return isNaN(value); }
  public static boolean isNaN(float value) { return value != value; }
  public static boolean isInfinite(float value) { return Math.abs(value) == POSITIVE_INFINITY; }
  public static boolean isFinite(float value) { return Math.abs(value) <= MAX_VALUE; }
  public static int floatToIntBits(float value) { return isNaN(value) ? 0x7FC00000 : Checker.sameBits(value); }
  public static int floatToRawIntBits(float value) { return Checker.sameBits(value); }
  public static float intBitsToFloat(int bits) { return Checker.sameBits(bits); }
}
