package java.lang;

public final class Boolean implements Comparable<Boolean> {
  public static final Boolean TRUE = true, FALSE = false;

  @Fixed private final boolean value;

  public Boolean(boolean value) { this.value = value; }

  public static Boolean valueOf(boolean value) { return value; }
  public boolean booleanValue() { return value; }
  public boolean equals(Object other) { return other instanceof Boolean that && value == that.value; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Boolean other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(boolean value) { return "" + value; }
  public static int hashCode(boolean value) { return value ? 1231 : 1237; }
  public static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
  public static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
}
