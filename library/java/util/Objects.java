package java.util;

public final class Objects {
  public static boolean equals(Object a, Object b) { return a == b || (a != null && a.equals(b)); }
  public static int hashCode(Object object) { return object == null ? 0 : object.hashCode(); }
  public static boolean isNull(Object object) { return object == null; }
  public static boolean nonNull(Object object) { return object != null; }
  public static String toString(Object object) { return "" + object; }
  public static String toString(Object object, String otherwise) { return object == null ? otherwise : "" + object; }
  public static <T> T requireNonNull(T object) { return Checker.notNull(object); }
  public static <T> T requireNonNullElse(T object, T otherwise) { return object != null ? object : requireNonNull(otherwise); }

  public static <T> T requireNonNull(T object, String message) {
    if (object == null) throw new NullPointerException(message);
    return object;
  }

  public static int hash(Object... values) {
    if (values == null) return 0;
    int hash = 1;
    for (Object value : values) hash = 31 * hash + hashCode(value);
    return hash;
  }

  public static int checkIndex(int index, int length) {
    if (index < 0 || index >= length) {
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }
    return index;
  }
}
