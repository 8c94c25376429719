package jmmcheck;

/** Arrays whose element type is known only from the object. */
final class AnyArray {
  static int length(Object array) {
    if (array instanceof Object[] a) return a.length;
    if (array instanceof int[] a) return a.length;
    if (array instanceof long[] a) return a.length;
    if (array instanceof boolean[] a) return a.length;
    if (array instanceof byte[] a) return a.length;
    if (array instanceof char[] a) return a.length;
    if (array instanceof short[] a) return a.length;
    if (array instanceof float[] a) return a.length;
    return ((double[]) array).length;
  }

  static Object get(Object array, int i) {
    if (array instanceof Object[] a) return a[i];
    if (array instanceof int[] a) return a[i];
    if (array instanceof long[] a) return a[i];
    if (array instanceof boolean[] a) return a[i];
    if (array instanceof byte[] a) return a[i];
    if (array instanceof char[] a) return a[i];
    if (array instanceof short[] a) return a[i];
    if (array instanceof float[] a) return a[i];
    return ((double[]) array)[i];
  }

  static void copy(Object from, int start, Object to, int at, int count) {
    Checker.notNull(from);
    Checker.notNull(to);
    if (from instanceof Object[] ? !(to instanceof Object[]) : !isPrimitive(from) || from.getClass() != to.getClass()) {
      throw new ArrayStoreException().unworded();
    }
    if (start < 0 || at < 0 || count < 0 || count > length(from) - start || count > length(to) - at) {
      throw new ArrayIndexOutOfBoundsException().unworded();
    }
    if (from == to && start < at) {
      for (int i = count - 1; i >= 0; i--) move(from, start + i, to, at + i);
    } else {
      for (int i = 0; i < count; i++) move(from, start + i, to, at + i);
    }
  }

  private static void move(Object from, int i, Object to, int j) {
    if (from instanceof Object[] a && to instanceof Object[] b) b[j] = a[i];
    else if (from instanceof int[] a && to instanceof int[] b) b[j] = a[i];
    else if (from instanceof long[] a && to instanceof long[] b) b[j] = a[i];
    else if (from instanceof boolean[] a && to instanceof boolean[] b) b[j] = a[i];
    else if (from instanceof byte[] a && to instanceof byte[] b) b[j] = a[i];
    else if (from instanceof char[] a && to instanceof char[] b) b[j] = a[i];
    else if (from instanceof short[] a && to instanceof short[] b) b[j] = a[i];
    else if (from instanceof float[] a && to instanceof float[] b) b[j] = a[i];
    else if (from instanceof double[] a && to instanceof double[] b) b[j] = a[i];
  }

  private static boolean isPrimitive(Object array) {
    return array instanceof int[] || array instanceof long[] || array instanceof boolean[] || array instanceof byte[]
        || array instanceof char[] || array instanceof short[] || array instanceof float[] || array instanceof double[];
  }

  static String show(Object array) {
    if (array == null) return "null";
    String text = "[";
    for (int i = 0; i < length(array); i++) text += (i > 0 ? ", " : "") + get(array, i);
    return text + "]";
  }
}
