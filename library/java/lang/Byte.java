package java.lang;

public final class Byte extends Number implements Comparable<Byte> {
  public static final byte MIN_VALUE = -128, MAX_VALUE = 127;
  public static final int SIZE = 8, BYTES = 1;

  @Fixed private final byte value;

  public Byte(byte value) { this.value = value; }

  public static Byte valueOf(byte value) { return value; }
  public int intValue() { return (int) value; }
  public long longValue() { return (long) value; }
  public float floatValue() { return (float) value; }
  public double doubleValue() { return (double) value; }
  public boolean equals(Object other) { return other instanceof Byte that && value == that.value; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Byte other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(byte value) { return "" + value; }
  public static int hashCode(byte value) { return value; }
  public static int compare(byte a, byte b) { return a - b; }
  public static byte parseByte(String text) { return (byte) Digits.parse(text, MIN_VALUE, MAX_VALUE); }
  public static Byte valueOf(String text) { return parseByte(text); }
}
