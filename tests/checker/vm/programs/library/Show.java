import java.util.Arrays;

/** Prints what an expression gives or throws. */
final class Show {
  private Show() {}

  interface Value {
    Object get() throws Throwable;
  }

  interface Action {
    void run() throws Throwable;
  }

  static void all(Object... values) {
    System.out.println(Arrays.deepToString(values));
  }

  static void value(Value value) {
    try {
      all(value.get());
    } catch (Throwable thrown) {
      // HotSpot's own reason for a failed look-up is left out.
      Throwable cause = thrown.getCause();
      all(thrown.getClass(), cause == null || cause instanceof LinkageError ? null : cause.getClass());
    }
  }

  static void action(Action action) {
    value(() -> {
      action.run();
      return "done";
    });
  }

  static void message(Action action) {
    try {
      action.run();
      all("done");
    } catch (Throwable thrown) {
      all(thrown);
    }
  }
}
