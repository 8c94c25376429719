import java.lang.reflect.*;
import java.util.*;

/**
 * The test as data; frontend/subject/subject.hpp explains the parts. `reads` are the columns, and then
 * the conditions.
 */
record Plan(Kind kind, List<String> classes, List<Call> main, List<Actor> threads, List<Call> after,
    List<Call> reads, List<String> aborts) {
  enum Kind { THREADS, JCSTRESS, TERMINATION, JUNIT, MAIN }

  record Actor(String name, Call body, Call handle) {}

  /** A call, or the read of a field. `receiver` is the number of an object, or -1. */
  record Call(String owner, String name, String descriptor, int receiver, List<Argument> arguments,
      String expected, boolean tearsDown) {
    AccessibleObject find(ClassLoader loader) throws ReflectiveOperationException {
      Class<?> type = Class.forName(owner, false, loader);
      AccessibleObject found;
      if (descriptor.startsWith("(")) {
        Class<?>[] parameters = typeOf(descriptor, loader).parameterArray();
        found = name.equals("<init>") ? type.getDeclaredConstructor(parameters)
                                      : type.getDeclaredMethod(name, parameters);
      } else {
        found = type.getDeclaredField(name);
      }
      found.setAccessible(true);
      return found;
    }
  }

  record Argument(Is is, String descriptor, long bits, String text) {
    enum Is { PRIMITIVE, BOX, STRING, ENUM, CLASS, EMPTY_ARRAY, NULL, OBJECT, THREAD }

    Object valueIn(ClassLoader loader, Object[] objects) throws ReflectiveOperationException {
      return switch (is) {
        case PRIMITIVE, BOX -> number(); case STRING -> text;
            case ENUM
            -> new Call(type(loader).getName(), text, descriptor, -1, null, null, false).find(loader)
                        instanceof Field field
                ? field.get(null)
                :
          null;
        case CLASS -> type(loader);
        case EMPTY_ARRAY -> Array.newInstance(type(loader).getComponentType(), 0);
        case NULL -> null;
        case OBJECT -> objects[(int) bits];
        case THREAD -> Family.ofCurrentThread().own[(int) bits];
      };
    }

    private Class<?> type(ClassLoader loader) {
      return typeOf("()" + descriptor, loader).returnType();
    }

    private Object number() {
      return switch (descriptor) {
        case "Z" -> Boolean.valueOf(bits != 0);
        case "B" -> Byte.valueOf((byte) bits);
        case "S" -> Short.valueOf((short) bits);
        case "C" -> Character.valueOf((char) bits);
        case "I" -> Integer.valueOf((int) bits);
        case "F" -> Float.valueOf(Float.intBitsToFloat((int) bits));
        case "D" -> Double.valueOf(Double.longBitsToDouble(bits));
        default -> Long.valueOf(bits);
      };
    }
  }

  private static java.lang.invoke.MethodType typeOf(String descriptor, ClassLoader loader) {
    return java.lang.invoke.MethodType.fromMethodDescriptorString(descriptor, loader);
  }
}
