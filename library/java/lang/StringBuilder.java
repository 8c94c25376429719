package java.lang;

public final class StringBuilder implements CharSequence {
  private String text = "";

  public StringBuilder() {}
  public StringBuilder(int capacity) {}
  public StringBuilder(CharSequence start) { text = start.toString(); }

  public StringBuilder append(Object value) { String more = "" + value; text += more; return this; }
  public StringBuilder append(char[] units) { return append(String.valueOf(units)); }
  public StringBuilder insert(int at, Object value) { return replace(at, at, "" + value); }
  public StringBuilder delete(int begin, int end) { return replace(begin, end, ""); }
  public StringBuilder deleteCharAt(int at) { charAt(at); return delete(at, at + 1); }
  public int length() { return text.length(); }
  public boolean isEmpty() { return length() == 0; }
  public char charAt(int at) { return text.charAt(at); }
  public int indexOf(String part) { return text.indexOf(part); }
  public String toString() { return new String(text); }

  public void setLength(int length) {
    text = length == 0 ? "" : length <= length() ? text.substring(0, length) : text + "\0".repeat(length - length());
  }

  public StringBuilder replace(int begin, int end, String next) {
    text = end == 0 && begin == 0 ? next + text : text.substring(0, begin) + next + text.substring(Math.min(end, length()));
    return this;
  }

  public StringBuilder reverse() {
    String reversed = "";
    for (int i = length() - 1; i >= 0; i--) reversed += charAt(i);
    text = reversed;
    return this;
  }
}
