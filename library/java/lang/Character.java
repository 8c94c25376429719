package java.lang;

public final class Character implements Comparable<Character> {
  public static final char MIN_VALUE = 0, MAX_VALUE = 0xFFFF;
  public static final int SIZE = 16, BYTES = 2;

  @Fixed private final char value;

  public Character(char value) { this.value = value; }

  public static Character valueOf(char value) { return value; }
  public char charValue() { return value; }
  public boolean equals(Object other) { return other instanceof Character that && value == that.value; }
  public int hashCode() { return hashCode(value); }
  public int compareTo(Character other) { return compare(value, other.value); }
  public String toString() { return "" + value; }
  public static String toString(char value) { return "" + value; }
  public static int hashCode(char value) { return value; }
  public static int compare(char a, char b) { return a - b; }
  public static boolean isDigit(char c) { return ascii(c) >= '0' && c <= '9'; }
  public static boolean isUpperCase(char c) { return ascii(c) >= 'A' && c <= 'Z'; }
  public static boolean isLowerCase(char c) { return ascii(c) >= 'a' && c <= 'z'; }
  public static boolean isLetter(char c) { return isUpperCase(c) || isLowerCase(c); }
  public static char toUpperCase(char c) { return isLowerCase(c) ? (char) (c - 32) : c; }
  public static char toLowerCase(char c) { return isUpperCase(c) ? (char) (c + 32) : c; }

  private static char ascii(char c) {
    if (c > 127) Checker.limit("a character beyond ASCII is classified");
    return c;
  }
}
