package java.lang;

@Pinned
public final class String implements CharSequence, Comparable<String> {
  public String() {}
  public String(String original) {}

  public native int length();
  public native boolean equals(Object other);
  public native int hashCode();
  public native String intern();
  private native char unit(int index);
  private native String slice(int begin, int end);

  public static String valueOf(Object value) { return value instanceof String text ? text : "" + value; }
  public static String format(String pattern, Object... arguments) { return Checker.format(pattern, arguments); }
  public String formatted(Object... arguments) { return Checker.format(this, arguments); }
  public String toString() { return this; }
  public boolean isEmpty() { return length() == 0; }
  public String concat(String more) { return more.isEmpty() ? this : this + more; }
  public String substring(int begin) { return substring(begin, length()); }
  public boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
  public int indexOf(int c) { return indexOf(textOf(c)); }
  public int indexOf(String part) { return indexOf(part, 0); }
  public int lastIndexOf(int c) { return lastIndexOf(textOf(c)); }
  public boolean startsWith(String part) { return startsWith(part, 0); }
  public boolean endsWith(String part) { return startsWith(part, length() - part.length()); }
  public String replace(char old, char next) { return replace("" + old, "" + next); }
  public String toUpperCase() { return shiftCase('a', 'A'); }
  public String toLowerCase() { return shiftCase('A', 'a'); }
  public boolean equalsIgnoreCase(String other) { return other != null && toLowerCase().equals(other.toLowerCase()); }

  public static String valueOf(char[] units) {
    String text = "";
    for (char c : units) text += c;
    return text;
  }

  public static String join(CharSequence separator, CharSequence... parts) {
    Checker.notNull(separator);
    String text = null;
    for (CharSequence part : parts) text = text == null ? "" + part : text + separator + part;
    return text == null ? "" : text;
  }

  public char charAt(int index) {
    if (index < 0 || index >= length()) throw new StringIndexOutOfBoundsException().unworded();
    return unit(index);
  }

  public String substring(int begin, int end) {
    if (begin < 0 || begin > end || end > length()) throw new StringIndexOutOfBoundsException().unworded();
    return end - begin == length() ? this : slice(begin, end);
  }

  public boolean startsWith(String part, int at) {
    return at >= 0 && at + part.length() <= length() && slice(at, at + part.length()).equals(part);
  }

  public int indexOf(String part, int from) {
    for (int at = Math.max(0, Math.min(from, length())); at <= length(); at++) if (startsWith(part, at)) return at;
    return -1;
  }

  public int lastIndexOf(String part) {
    for (int at = length(); at >= 0; at--) if (startsWith(part, at)) return at;
    return -1;
  }

  public int compareTo(String other) {
    for (int i = 0; i < length() && i < other.length(); i++) {
      if (unit(i) != other.unit(i)) return unit(i) - other.unit(i);
    }
    return length() - other.length();
  }

  public char[] toCharArray() {
    char[] units = Arrays.copyOf(new char[0], length());
    for (int i = 0; i < units.length; i++) units[i] = unit(i);
    return units;
  }

  public String repeat(int count) {
    if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
    if (count <= 1) return count == 1 ? this : "";
    String half = repeat(count / 2);
    return count % 2 == 0 ? half + half : half + half + this;
  }

  public String trim() {
    int begin = 0, end = length();
    while (begin < end && unit(begin) <= ' ') begin++;
    while (begin < end && unit(end - 1) <= ' ') end--;
    return substring(begin, end);
  }

  public String replace(CharSequence old, CharSequence next) {
    Checker.notNull(next);
    if (old.length() == 0) throw Checker.unsupported("replacing the empty string");
    int at = indexOf(old.toString());
    return at < 0 ? this : slice(0, at) + next + substring(at + old.length()).replace(old, next);
  }

  private static String textOf(int c) {
    if (c != (char) c) throw Checker.unsupported("searching for a character beyond U+FFFF");
    return "" + (char) c;
  }

  private String shiftCase(char from, char to) {
    String text = "";
    for (int i = 0; i < length(); i++) {
      char c = unit(i);
      if (c > 127) throw Checker.unsupported("changing the case of text beyond ASCII");
      text += c >= from && c < from + 26 ? (char) (c - from + to) : c;
    }
    return text.equals(this) ? this : text;
  }
}
