import java.lang.reflect.*;
import java.util.*;

/** The results of two calls of a bare class. `thrown` names the exceptions that count as results. */
record Pair(List<String> columns, List<String> thrown) {
  /** An object, and its text as the caller read it. */
  private record Result(Object object, String text) {}

  static Object returned(Method method, Object object) throws ReflectiveOperationException {
    return new Result(object, method.getReturnType() == void.class ? "returns" : describe(object, 0));
  }

  Object threw(Throwable failure) throws Throwable {
    String name = failure.getClass().getSimpleName();
    if (!thrown.contains(name))
      throw failure;
    return new Result(("throws " + name).intern(), "throws " + name);
  }

  Object[] columnsOf(Object[] results) {
    Result first = (Result) results[0];
    Result second = (Result) results[1];
    Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      String name = columns.get(i);
      values[i] = name.equals("r1") ? first.text
          : name.equals("r2")       ? second.text
                                    : (Object) (first.object == second.object);
    }
    return values;
  }

  /** With its fields, two levels deep, as the checker shows it. */
  private static String describe(Object object, int depth) throws ReflectiveOperationException {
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
    boolean prints = !isOwn(type) && type.getMethod("toString").getDeclaringClass() != Object.class;
    if (depth == 0 && prints)
      return object.toString();
    if (depth == deepest || !isOwn(type) || type.isHidden())
      return name;
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; isOwn(owner); owner = owner.getSuperclass())
      fields.addAll(0, List.of(owner.getDeclaredFields()));
    StringJoiner text = new StringJoiner(", ", name + "{", "}");
    for (Field field : fields) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic())
        continue;
      field.setAccessible(true);
      text.add(field.getName() + "=" + describe(field.get(object), depth + 1));
    }
    return text.toString();
  }

  private static boolean isOwn(Class<?> type) {
    return type.getClassLoader() != null && Classes.LOADER_NAME.equals(type.getClassLoader().getName());
  }
}
