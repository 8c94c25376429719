import java.lang.reflect.*;
import java.util.function.*;

/**
 * One scenario in one copy of the test's classes. An instance is an object of the scenario's generated
 * driver: its constructor sets up, `accept` runs a thread, and `get` reads the outcome.
 */
final class Subject {
  final String[] threads = Test.THREADS;
  private final Constructor<?> driver;

  Subject(ClassLoader loader, int scenario) throws ReflectiveOperationException {
    driver = Class.forName(Test.DRIVER + scenario, false, loader).getDeclaredConstructor();
    driver.setAccessible(true);
  }

  static boolean isGenerated(String className) {
    return className.startsWith(Test.DRIVER) || className.startsWith("jmmcheck.");
  }

  Object create() throws Throwable {
    try {
      return driver.newInstance();
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  void act(int thread, Object instance) {
    ((IntConsumer) instance).accept(thread);
  }

  /** Strings and boxes, which can be counted as they are; any other object is printed at once. */
  Object[] observe(Object instance) {
    Object[] values = (Object[]) ((Supplier<?>) instance).get();
    for (int i = 0; i < values.length; i++) {
      boolean plain =
          values[i] instanceof Integer || values[i] instanceof Boolean || values[i] instanceof Long;
      if (!plain) values[i] = String.valueOf(values[i]);
    }
    return values;
  }
}
