package jmmcheck.vm;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/**
 * Method handles for methods, constructors and fields, with bindTo and asType. The JDK's lambda forms are not run;
 * natives/method_handle.cpp refuses all else that makes or takes a handle.
 */
final class Handles {
  private static final int TRUSTED = -1;
  private static final int VARARGS = 0x80;

  private Handles() {}

  /** Arguments and the result are boxed as the handle's type says. */
  private interface Body {
    Object run(Object[] arguments) throws Throwable;
  }

  private record Collecting(Body body) implements Body {
    @Override public Object run(Object[] arguments) throws Throwable { return body.run(arguments); }
  }

  private static native MethodHandle make(MethodType type, Body body);

  private static native Body bodyOf(MethodHandle handle);

  /** A VarHandle with that behaviour. */
  static native Object copyOf(Object handle, boolean isExact);

  /** As the JVM resolves it, and as a Method, a Constructor or a Field. Null if there is none. */
  private static native Object resolve(Class<?> owner, String name, String descriptor);

  @Alias("java/lang/invoke/MethodType.isConvertibleTo")
  private static native boolean isConvertible(MethodType from, MethodType to);

  @Alias("java/lang/invoke/MethodHandles$Lookup.allowedModes")
  private static native int modesOf(Lookup lookup);

  @Alias("java/lang/reflect/AccessibleObject.override")
  private static native boolean isOpened(Object member);

  @Alias("sun/invoke/util/VerifyAccess.isMemberAccessible")
  private static native boolean isAccessible(
      Class<?> owner, Class<?> holder, int modifiers, Class<?> from, Class<?> previous, int modes);

  private static void checkAccess(Lookup lookup, Class<?> owner, Class<?> holder, int modifiers)
      throws IllegalAccessException {
    if (modesOf(lookup) == TRUSTED) return;
    if (!isAccessible(owner, holder, modifiers, lookup.lookupClass(), lookup.previousLookupClass(), modesOf(lookup))) {
      throw new IllegalAccessException("member is not accessible: ".concat(holder.getName()));
    }
  }

  /** Returns the VarHandle, if the lookup may reach its field. */
  static Object granted(Lookup lookup, Class<?> owner, Class<?> holder, int modifiers, Object handle)
      throws IllegalAccessException {
    checkAccess(lookup, owner, holder, modifiers);
    return Modifier.isStatic(modifiers) ? Vm.whenInitialised(holder, handle) : handle;
  }

  private static Object find(Class<?> owner, String name, MethodType type) throws NoSuchMethodException {
    Object found = resolve(owner, name, type.toMethodDescriptorString());
    if (found == null) throw new NoSuchMethodException("no such method: ".concat(name));
    return found;
  }

  private static void expectStatic(int modifiers, boolean isStatic) throws IllegalAccessException {
    if (Modifier.isStatic(modifiers) != isStatic) throw new IllegalAccessException("no such member");
  }

  private static MethodHandle calling(MethodType type, int modifiers, Body body) {
    return make(type, (modifiers & VARARGS) != 0 ? new Collecting(body) : body);
  }

  private static MethodHandle of(Lookup lookup, Class<?> owner, Method method) throws IllegalAccessException {
    int modifiers = method.getModifiers();
    if (!isOpened(method)) checkAccess(lookup, owner, method.getDeclaringClass(), modifiers);
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    int id = Reflection.idOf(method);
    if (Modifier.isStatic(modifiers)) return calling(type, modifiers, all -> Vm.invoke(id, false, null, all));
    return calling(type.insertParameterTypes(0, owner), modifiers,
        all -> Vm.invoke(id, false, all[0], Arrays.copyOfRange(all, 1, all.length)));
  }

  private static MethodHandle of(Lookup lookup, Class<?> owner, String name, MethodType type, boolean isStatic)
      throws ReflectiveOperationException {
    if (!(find(owner, name, type) instanceof Method method)) throw new NoSuchMethodException(name);
    expectStatic(method.getModifiers(), isStatic);
    return of(lookup, owner, method);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findVirtual")
  static MethodHandle findVirtual(Lookup lookup, Class<?> owner, String name, MethodType type)
      throws ReflectiveOperationException {
    return of(lookup, owner, name, type, false);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findStatic")
  static MethodHandle findStatic(Lookup lookup, Class<?> owner, String name, MethodType type)
      throws ReflectiveOperationException {
    return of(lookup, owner, name, type, true);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.unreflect")
  static MethodHandle unreflect(Lookup lookup, Method method) throws IllegalAccessException {
    return of(lookup, method.getDeclaringClass(), method);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findConstructor")
  static MethodHandle findConstructor(Lookup lookup, Class<?> owner, MethodType type) throws ReflectiveOperationException {
    return unreflectConstructor(lookup, (Constructor<?>) find(owner, "<init>", type));
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.unreflectConstructor")
  static MethodHandle unreflectConstructor(Lookup lookup, Constructor<?> constructor) throws IllegalAccessException {
    Class<?> owner = constructor.getDeclaringClass();
    if (!isOpened(constructor)) checkAccess(lookup, owner, owner, constructor.getModifiers());
    int id = Reflection.idOf(constructor);
    return calling(MethodType.methodType(owner, constructor.getParameterTypes()), constructor.getModifiers(),
        all -> Vm.invoke(id, true, null, all));
  }

  private static MethodHandle of(Lookup lookup, Class<?> owner, Field field, boolean writes) throws IllegalAccessException {
    if (!isOpened(field)) checkAccess(lookup, owner, field.getDeclaringClass(), field.getModifiers());
    if (writes && Reflection.isReadOnly(field, isOpened(field))) throw new IllegalAccessException("final field has no write access");
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    MethodType type = writes ? MethodType.methodType(void.class, field.getType()) : MethodType.methodType(field.getType());
    int id = Reflection.idOf(field);
    return make(isStatic ? type : type.insertParameterTypes(0, owner),
        all -> Vm.access(id, writes, isStatic ? null : all[0], writes ? all[all.length - 1] : null));
  }

  private static MethodHandle of(Lookup lookup, Class<?> owner, String name, Class<?> type, boolean isStatic, boolean writes)
      throws ReflectiveOperationException {
    if (!(resolve(owner, name, type.descriptorString()) instanceof Field field)) throw new NoSuchFieldException(name);
    expectStatic(field.getModifiers(), isStatic);
    return of(lookup, owner, field, writes);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findGetter")
  static MethodHandle findGetter(Lookup lookup, Class<?> owner, String name, Class<?> type) throws ReflectiveOperationException {
    return of(lookup, owner, name, type, false, false);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findSetter")
  static MethodHandle findSetter(Lookup lookup, Class<?> owner, String name, Class<?> type) throws ReflectiveOperationException {
    return of(lookup, owner, name, type, false, true);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findStaticGetter")
  static MethodHandle findStaticGetter(Lookup lookup, Class<?> owner, String name, Class<?> type)
      throws ReflectiveOperationException {
    return of(lookup, owner, name, type, true, false);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.findStaticSetter")
  static MethodHandle findStaticSetter(Lookup lookup, Class<?> owner, String name, Class<?> type)
      throws ReflectiveOperationException {
    return of(lookup, owner, name, type, true, true);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.unreflectGetter")
  static MethodHandle unreflectGetter(Lookup lookup, Field field) throws IllegalAccessException {
    return of(lookup, field.getDeclaringClass(), field, false);
  }

  @Replaces("java/lang/invoke/MethodHandles$Lookup.unreflectSetter")
  static MethodHandle unreflectSetter(Lookup lookup, Field field) throws IllegalAccessException {
    return of(lookup, field.getDeclaringClass(), field, true);
  }

  @Replaces("java/lang/invoke/MethodHandle.bindTo")
  static MethodHandle bindTo(MethodHandle handle, Object first) {
    MethodType type = handle.type();
    if (type.parameterCount() == 0 || type.parameterType(0).isPrimitive()) {
      throw new IllegalArgumentException("no leading reference parameter");
    }
    Object bound = type.parameterType(0).cast(first);
    return make(type.dropParameterTypes(0, 1), rest -> {
      Object[] all = new Object[rest.length + 1];
      all[0] = bound;
      System.arraycopy(rest, 0, all, 1, rest.length);
      return bodyOf(handle).run(all);
    });
  }

  @Replaces("java/lang/invoke/MethodHandle.asType")
  static MethodHandle asType(MethodHandle handle, MethodType wanted) {
    MethodType type = handle.type();
    if (type == wanted) return handle;
    int count = type.parameterCount();
    if (bodyOf(handle) instanceof Collecting
        && (wanted.parameterCount() != count || !type.lastParameterType().isAssignableFrom(wanted.lastParameterType()))) {
      Files.refuse("a MethodHandle that collects its arguments");
    }
    if (!isConvertible(type, wanted)) throw new WrongMethodTypeException("cannot convert " + handle + " to " + wanted);
    return make(wanted, given -> {
      Object[] all = new Object[count];
      for (int i = 0; i < count; i++) all[i] = converted(given[i], wanted.parameterType(i), type.parameterType(i));
      return converted(bodyOf(handle).run(all), type.returnType(), wanted.returnType());
    });
  }

  private static Object converted(Object value, Class<?> from, Class<?> to) {
    if (to == void.class) return null;
    if (!to.isPrimitive()) return to.cast(value);
    Object cell = Array.newInstance(to, 1);
    if (from != void.class) {
      String given = value.getClass().getName();
      try {
        Array.set(cell, 0, value);
      } catch (IllegalArgumentException mismatch) {
        throw new ClassCastException("Cannot cast " + given + " to " + to);
      }
    }
    return Array.get(cell, 0);
  }

  /** One call of invoke or invokeExact, with the descriptor that it was compiled to. */
  static Object invoke(MethodHandle handle, Object[] arguments, String descriptor, boolean isExact) throws Throwable {
    MethodType type = MethodType.fromMethodDescriptorString(descriptor, null);
    if (isExact && type != handle.type()) throw new WrongMethodTypeException("expected " + handle.type() + " but found " + type);
    return bodyOf(asType(handle, type)).run(arguments);
  }

  @Replaces("java/lang/invoke/MethodHandle.invokeWithArguments([")
  static Object invokeWithArguments(MethodHandle handle, Object[] arguments) throws Throwable {
    return bodyOf(asType(handle, MethodType.genericMethodType(arguments == null ? 0 : arguments.length))).run(arguments);
  }

  @Replaces("java/lang/invoke/MethodHandle.invokeWithArguments(Ljava/util/List;")
  static Object invokeWithArguments(MethodHandle handle, List<?> arguments) throws Throwable {
    return invokeWithArguments(handle, arguments.toArray());
  }
}
