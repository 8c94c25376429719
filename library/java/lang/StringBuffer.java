package java.lang;

public final class StringBuffer implements CharSequence, Comparable<StringBuffer> {
  @Fixed private final StringBuilder text;

  public StringBuffer() { this(16); }
  public StringBuffer(int capacity) { text = new StringBuilder(capacity); }
  public StringBuffer(CharSequence start) { text = new StringBuilder(start); }

  public synchronized StringBuffer append(Object value) { text.append(value); return this; }
  public synchronized StringBuffer append(char[] units) { text.append(units); return this; }
  public synchronized StringBuffer reverse() { text.reverse(); return this; }
  public synchronized void setLength(int length) { text.setLength(length); }
  public synchronized int length() { return text.length(); }
  public synchronized char charAt(int at) { return text.charAt(at); }
  public synchronized int compareTo(StringBuffer other) { return text.compareTo(other.text); }
  public synchronized String toString() { return text.toString(); }
}
