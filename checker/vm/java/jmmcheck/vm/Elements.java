package jmmcheck.vm;

import java.lang.reflect.Array;
import java.util.Arrays;

/** The natives of java.lang.reflect.Array. */
final class Elements {
  private Elements() {}

  private static Class<?> elementTypeOf(Object array) {
    Array.getLength(array);
    return array.getClass().getComponentType();
  }

  @Replaces("java/lang/reflect/Array.get")
  static Object get(Object array, int i) {
    if (array instanceof Object[] a) return a[i];
    if (array instanceof boolean[] a) return a[i];
    if (array instanceof char[] a) return a[i];
    if (array instanceof byte[] a) return a[i];
    if (array instanceof short[] a) return a[i];
    if (array instanceof int[] a) return a[i];
    if (array instanceof long[] a) return a[i];
    if (array instanceof float[] a) return a[i];
    elementTypeOf(array);
    return ((double[]) array)[i];
  }

  @Replaces("java/lang/reflect/Array.set")
  static void set(Object array, int i, Object element) {
    Object value = Reflection.converted(element, elementTypeOf(array));
    if (array instanceof Object[] a) a[i] = value;
    else if (array instanceof boolean[] a) a[i] = (Boolean) value;
    else if (array instanceof char[] a) a[i] = (Character) value;
    else if (array instanceof byte[] a) a[i] = (Byte) value;
    else if (array instanceof short[] a) a[i] = ((Number) value).shortValue();
    else if (array instanceof int[] a) a[i] = ((Number) value).intValue();
    else if (array instanceof long[] a) a[i] = ((Number) value).longValue();
    else if (array instanceof float[] a) a[i] = ((Number) value).floatValue();
    else ((double[]) array)[i] = ((Number) value).doubleValue();
  }

  private static Object primitives(Object array) {
    if (!elementTypeOf(array).isPrimitive()) throw new IllegalArgumentException("Argument is not an array of primitive type");
    return array;
  }

  private static Object getAs(Object array, int i, Class<?> type) {
    return Reflection.converted(get(primitives(array), i), type);
  }

  @Replaces("java/lang/reflect/Array.getBoolean")
  static boolean getBoolean(Object array, int i) { return (Boolean) getAs(array, i, boolean.class); }

  @Replaces("java/lang/reflect/Array.getChar")
  static char getChar(Object array, int i) { return (Character) getAs(array, i, char.class); }

  @Replaces("java/lang/reflect/Array.getByte")
  static byte getByte(Object array, int i) { return ((Number) getAs(array, i, byte.class)).byteValue(); }

  @Replaces("java/lang/reflect/Array.getShort")
  static short getShort(Object array, int i) { return ((Number) getAs(array, i, short.class)).shortValue(); }

  @Replaces("java/lang/reflect/Array.getInt")
  static int getInt(Object array, int i) { return ((Number) getAs(array, i, int.class)).intValue(); }

  @Replaces("java/lang/reflect/Array.getLong")
  static long getLong(Object array, int i) { return ((Number) getAs(array, i, long.class)).longValue(); }

  @Replaces("java/lang/reflect/Array.getFloat")
  static float getFloat(Object array, int i) { return ((Number) getAs(array, i, float.class)).floatValue(); }

  @Replaces("java/lang/reflect/Array.getDouble")
  static double getDouble(Object array, int i) { return ((Number) getAs(array, i, double.class)).doubleValue(); }

  @Replaces("java/lang/reflect/Array.setBoolean")
  static void setBoolean(Object array, int i, boolean value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setChar")
  static void setChar(Object array, int i, char value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setByte")
  static void setByte(Object array, int i, byte value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setShort")
  static void setShort(Object array, int i, short value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setInt")
  static void setInt(Object array, int i, int value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setLong")
  static void setLong(Object array, int i, long value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setFloat")
  static void setFloat(Object array, int i, float value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.setDouble")
  static void setDouble(Object array, int i, double value) { set(primitives(array), i, value); }

  @Replaces("java/lang/reflect/Array.multiNewArray")
  static Object makeArrays(Class<?> element, int[] lengths) {
    if (lengths.length == 0) throw new IllegalArgumentException("Empty dimensions array.");
    int[] inner = Arrays.copyOfRange(lengths, 1, lengths.length);
    if (inner.length == 0) return Array.newInstance(element, lengths[0]);
    Object[] array = (Object[]) Array.newInstance(makeArrays(element, inner).getClass(), lengths[0]);
    for (int i = 0; i < array.length; i++) array[i] = makeArrays(element, inner);
    return array;
  }
}
