package java.util;

public class Arrays {
  public static String toString(Object array) { return AnyArray.show(array); }

  public static void fill(int[] array, int value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  public static void fill(long[] array, long value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  public static void fill(boolean[] array, boolean value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  public static void fill(byte[] array, byte value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  public static void fill(char[] array, char value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  public static void fill(double[] array, double value) { for (int i = 0; i < array.length; i++) array[i] = value; }
  public static void fill(Object[] array, Object value) { for (int i = 0; i < array.length; i++) array[i] = value; }

  public static int[] copyOf(int[] array, int length) { return (int[]) resized(array, length); }
  public static long[] copyOf(long[] array, int length) { return (long[]) resized(array, length); }
  public static boolean[] copyOf(boolean[] array, int length) { return (boolean[]) resized(array, length); }
  public static byte[] copyOf(byte[] array, int length) { return (byte[]) resized(array, length); }
  public static char[] copyOf(char[] array, int length) { return (char[]) resized(array, length); }
  public static double[] copyOf(double[] array, int length) { return (double[]) resized(array, length); }
  public static <T> T[] copyOf(T[] array, int length) { return (T[]) resized(array, length); }

  public static boolean equals(Object a, Object b) {
    if (a == b || a == null || b == null) return a == b;
    if (AnyArray.length(a) != AnyArray.length(b)) return false;
    for (int i = 0; i < AnyArray.length(a); i++) if (!Objects.equals(AnyArray.get(a, i), AnyArray.get(b, i))) return false;
    return true;
  }

  private static Object resized(Object array, int length) {
    Object copy = Checker.newArrayLike(array, length);
    AnyArray.copy(array, 0, copy, 0, Math.min(length, AnyArray.length(array)));
    return copy;
  }
}
