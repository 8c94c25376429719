package jmmcheck.vm;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * What reflection does once the JDK has checked the caller's rights. The nested classes stand in for the JDK's
 * MethodAccessor, ConstructorAccessor and FieldAccessor.
 */
final class Reflection {
  private Reflection() {}

  /** By its binary name; null if there is none. */
  static native Class<?> find(String name);

  @Alias("java/lang/reflect/Method.slot")
  static native int idOf(Method method);

  @Alias("java/lang/reflect/Constructor.slot")
  static native int idOf(Constructor<?> constructor);

  @Alias("java/lang/reflect/Field.slot")
  static native int idOf(Field field);

  @Alias("java/lang/reflect/Field.trustedFinal")
  private static native boolean isTrustedFinal(Field field);

  @Alias("jdk/internal/misc/Unsafe.allocateInstance")
  private static native Object allocate(Object unsafe, Class<?> type);

  @Replaces("java/lang/Class.forName0")
  static Class<?> forName(String name, boolean initialise, ClassLoader loader, Class<?> caller)
      throws ClassNotFoundException {
    Class<?> type = loader == null || name.startsWith("[") ? find(name) : loader.loadClass(name);
    if (type == null || (loader == null && type.getClassLoader() != null)) throw new ClassNotFoundException(name);
    if (initialise) Vm.whenInitialised(type, null);
    return type;
  }

  @Replaces("jdk/internal/reflect/ReflectionFactory.newMethodAccessor")
  static Object accessorOf(Object factory, Method method) {
    return new Caller(method, idOf(method));
  }

  @Replaces("jdk/internal/reflect/ReflectionFactory.newMethodAccessor")
  static Object accessorOf(Object factory, Method method, boolean isCallerSensitive) {
    return accessorOf(factory, method);
  }

  @Replaces("jdk/internal/reflect/ReflectionFactory.newConstructorAccessor")
  static Object accessorOf(Object factory, Constructor<?> constructor) {
    return new Caller(constructor, idOf(constructor));
  }

  @Replaces("jdk/internal/reflect/ReflectionFactory.newFieldAccessor")
  static Object accessorOf(Object factory, Field field, boolean override) {
    return new Accessor(field, isReadOnly(field, override));
  }

  static boolean isReadOnly(Field field, boolean isOpened) {
    return Modifier.isFinal(field.getModifiers()) && (!isOpened || isTrustedFinal(field));
  }

  @Replaces("jdk/internal/reflect/MethodHandleAccessorFactory.newSerializableConstructorAccessor")
  static Object reviverOf(Class<?> type, Constructor<?> constructor) {
    return new Reviver(type, new Caller(constructor, idOf(constructor)));
  }

  @Replaces("jdk/internal/misc/VM.latestUserDefinedLoader0")
  static ClassLoader latestLoader() {
    return ClassLoader.getSystemClassLoader();
  }

  /** Makes an object with the constructor of one of its superclasses, as deserialisation does. */
  private record Reviver(Class<?> type, Caller constructor) {
    public Object newInstance(Object[] arguments) throws InvocationTargetException {
      Object made = allocate(null, type);
      constructor.invoke(made, arguments);
      return made;
    }
  }

  /** The value as a parameter of that type takes it, after unboxing and widening. */
  static Object converted(Object value, Class<?> type) {
    if (!type.isPrimitive() ? value == null || type.isInstance(value) : type == boolean.class && value instanceof Boolean) {
      return value;
    }
    if (value instanceof Character letter && type != short.class) {
      if (type == char.class) return value;
      value = (int) letter;
    }
    int rank = value instanceof Byte ? 0 : value instanceof Short ? 1 : value instanceof Integer ? 2
        : value instanceof Long ? 3 : value instanceof Float ? 4 : value instanceof Double ? 5 : 6;
    Class<?>[] order = {byte.class, short.class, int.class, long.class, float.class, double.class};
    for (; rank < order.length; rank++) {
      if (order[rank] == type) return value;
    }
    throw new IllegalArgumentException("argument type mismatch");
  }

  private static Object checkedOwner(Member member, Object owner) {
    if (!Modifier.isStatic(member.getModifiers()) && !member.getDeclaringClass().isAssignableFrom(owner.getClass())) {
      throw new IllegalArgumentException("object is not an instance of declaring class");
    }
    return owner;
  }

  private record Caller(Executable target, int id) {
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
      return call(false, checkedOwner(target, receiver), arguments);
    }

    public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
      return invoke(receiver, arguments);
    }

    public Object newInstance(Object[] arguments) throws InvocationTargetException, InstantiationException {
      if (Modifier.isAbstract(target.getDeclaringClass().getModifiers())) throw new InstantiationException();
      return call(true, null, arguments);
    }

    private Object call(boolean makes, Object receiver, Object[] arguments) throws InvocationTargetException {
      Class<?>[] types = target.getParameterTypes();
      if ((arguments == null ? 0 : arguments.length) != types.length) {
        throw new IllegalArgumentException("wrong number of arguments");
      }
      Object[] checked = new Object[types.length];
      for (int i = 0; i < types.length; i++) checked[i] = converted(arguments[i], types[i]);
      if (receiver == null) Vm.whenInitialised(target.getDeclaringClass(), null);
      try {
        return Vm.invoke(id, makes, receiver, checked);
      } catch (Throwable thrown) {
        throw new InvocationTargetException(thrown);
      }
    }
  }

  private record Accessor(Field field, boolean isReadOnly) {
    public Object get(Object owner) {
      return Vm.access(idOf(field), false, checkedOwner(field, owner), null);
    }

    public void set(Object owner, Object value) throws IllegalAccessException {
      checkedOwner(field, owner);
      if (isReadOnly) throw new IllegalAccessException("Can not set final field ".concat(field.getName()));
      Vm.access(idOf(field), true, owner, converted(value, field.getType()));
    }

    private Object getAs(Object owner, Class<?> type) {
      return converted(field.getType().isPrimitive() ? get(owner) : null, type);
    }

    private void setAs(Object owner, Object value) throws IllegalAccessException {
      if (!field.getType().isPrimitive()) throw new IllegalArgumentException(field.getName());
      set(owner, value);
    }

    public boolean getBoolean(Object owner) { return (Boolean) getAs(owner, boolean.class); }
    public char getChar(Object owner) { return (Character) getAs(owner, char.class); }
    public byte getByte(Object owner) { return (Byte) getAs(owner, byte.class); }
    public short getShort(Object owner) { return ((Number) getAs(owner, short.class)).shortValue(); }
    public int getInt(Object owner) { return ((Number) getAs(owner, int.class)).intValue(); }
    public long getLong(Object owner) { return ((Number) getAs(owner, long.class)).longValue(); }
    public float getFloat(Object owner) { return ((Number) getAs(owner, float.class)).floatValue(); }
    public double getDouble(Object owner) { return ((Number) getAs(owner, double.class)).doubleValue(); }

    public void setBoolean(Object owner, boolean value) throws IllegalAccessException { setAs(owner, value); }
    public void setChar(Object owner, char value) throws IllegalAccessException { setAs(owner, value); }
    public void setByte(Object owner, byte value) throws IllegalAccessException { setAs(owner, value); }
    public void setShort(Object owner, short value) throws IllegalAccessException { setAs(owner, value); }
    public void setInt(Object owner, int value) throws IllegalAccessException { setAs(owner, value); }
    public void setLong(Object owner, long value) throws IllegalAccessException { setAs(owner, value); }
    public void setFloat(Object owner, float value) throws IllegalAccessException { setAs(owner, value); }
    public void setDouble(Object owner, double value) throws IllegalAccessException { setAs(owner, value); }
  }
}
