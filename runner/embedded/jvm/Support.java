package jmmcheck;

import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** What the generated code calls. It is compiled and loaded with the test. */
public final class Support {
  public interface Value<T> {
    T get() throws Throwable;
  }

  public interface Action {
    void run() throws Throwable;
  }

  /** A result of a bare class's call: the object, and its text as the caller read it. */
  public record Result(Object object, String text) {}

  @SuppressWarnings("unchecked")
  public static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
    throw(T) thrown;
  }

  public static <T> T value(Value<T> body) {
    try {
      return body.get();
    } catch (InvocationTargetException thrown) {
      throw unchecked(thrown.getCause());
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  // The harness's thread group serves these two.
  public static Thread thread(int block) {
    return (Thread) ((IntFunction<?>) Thread.currentThread().getThreadGroup()).apply(block);
  }

  public static void exit(int status) {
    ((IntConsumer) Thread.currentThread().getThreadGroup()).accept(status);
  }

  public static void runMain(String className) {
    value(() -> {
      for (Method method : Class.forName(className).getDeclaredMethods()) {
        Class<?>[] parameters = method.getParameterTypes();
        boolean takesWords = Arrays.equals(parameters, new Class<?>[] {String[].class});
        if (!method.getName().equals("main")
            || !takesWords && (parameters.length > 0 || !className.endsWith("$Mj")))
          continue;
        method.setAccessible(true);
        return takesWords ? method.invoke(null, (Object) new String[0]) : method.invoke(null);
      }
      throw new NoSuchMethodException("main");
    });
  }

  public static Object staticField(String className, String name) {
    return value(() -> {
      Field field = Class.forName(className).getDeclaredField(name);
      field.setAccessible(true);
      return field.get(null);
    });
  }

  /** Its constructor may be private. */
  public static <T> Supplier<T> maker(Class<T> type) {
    Constructor<T> constructor = value(type::getDeclaredConstructor);
    constructor.setAccessible(true);
    return () -> value(constructor::newInstance);
  }

  /** An exception that the calls also throw one after the other is a result. */
  public static Result call(Set<String> expected, Value<?> call) {
    Object object;
    try {
      object = call.get();
    } catch (Throwable thrown) {
      String name = thrown.getClass().getSimpleName();
      if (!expected.contains(name)) throw unchecked(thrown);
      object = ("throws " + name).intern();
    }
    return new Result(object, describe(object, 0));
  }

  /** javac picks this one for a void method. */
  public static Result call(Set<String> expected, Action call) {
    return call(expected, (Value<?>) () -> {
      call.run();
      return "returns";
    });
  }

  /** With its fields, two levels deep, as the checker shows it. */
  private static String describe(Object object, int depth) {
    final int deepest = 2;
    boolean boxed = object instanceof Boolean || object instanceof Character
        || object instanceof Number && object.getClass().getPackageName().equals("java.lang");
    if (object == null || object instanceof String || object instanceof Enum || boxed)
      return String.valueOf(object);
    Class<?> type = object.getClass();
    if (type.isArray() && depth < deepest) {
      StringJoiner elements = new StringJoiner(", ", "[", "]");
      for (int i = 0; i < Array.getLength(object); i++) elements.add(String.valueOf(Array.get(object, i)));
      return elements.toString();
    }
    String name = type.isAnonymousClass() ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
                                          : type.getSimpleName();
    boolean prints =
        !isOwn(type) && value(() -> type.getMethod("toString")).getDeclaringClass() != Object.class;
    if (depth == 0 && prints) return object.toString();
    if (depth == deepest || !isOwn(type) || type.isHidden()) return name;
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; isOwn(owner); owner = owner.getSuperclass())
      fields.addAll(0, List.of(owner.getDeclaredFields()));
    StringJoiner text = new StringJoiner(", ", name + "{", "}");
    for (Field field : fields) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
      field.setAccessible(true);
      text.add(field.getName() + "=" + describe(value(() -> field.get(object)), depth + 1));
    }
    return text.toString();
  }

  private static boolean isOwn(Class<?> type) {
    return type.getClassLoader() == Support.class.getClassLoader();
  }
}
