package java.lang;

public final class StringBuilder implements CharSequence, Comparable<StringBuilder> {
  private String text = "";
  @Fixed private final Overlaps overlaps = new Overlaps();

  public StringBuilder() {}
  public StringBuilder(int capacity) { if (capacity < 0) throw new NegativeArraySizeException("" + capacity); }
  public StringBuilder(CharSequence start) { text = start.toString(); }

  public StringBuilder append(Object value) { String more = "" + value; return become(current() + more); }
  public StringBuilder append(char[] units) { return append(String.valueOf(units)); }
  public StringBuilder insert(int at, Object value) { return replace(at, at, "" + value); }
  public StringBuilder delete(int begin, int end) { return replace(begin, end, ""); }
  public StringBuilder deleteCharAt(int at) { charAt(at); return delete(at, at + 1); }
  public int length() { return current().length(); }
  public boolean isEmpty() { return length() == 0; }
  public char charAt(int at) { return current().charAt(at); }
  public int indexOf(String part) { return current().indexOf(part); }
  public int compareTo(StringBuilder other) { return current().compareTo(other.current()); }
  public String toString() { return new String(current()); }

  public void setLength(int length) {
    String old = current();
    become(length == 0 ? "" : length <= old.length() ? old.substring(0, length) : old + "\0".repeat(length - old.length()));
  }

  public StringBuilder replace(int begin, int end, String next) {
    if (begin > end) throw new StringIndexOutOfBoundsException().unworded();
    Checker.notNull(next);
    String old = current();
    return become(end == 0 && begin == 0 ? next + old : old.substring(0, begin) + next + old.substring(Math.min(end, old.length())));
  }

  public StringBuilder reverse() {
    String reversed = "";
    for (int i = length() - 1; i >= 0; i--) {
      if (charAt(i) >> 11 == 0xD800 >> 11) Checker.limit("text beyond U+FFFF is reversed");
      reversed += charAt(i);
    }
    return become(reversed);
  }

  private String current() {
    overlaps.use();
    return text;
  }

  private StringBuilder become(String next) {
    text = next;
    overlaps.change();
    return this;
  }
}
