package jmmcheck.vm;

/** The machine's services, and the procedure that initialises a class (JLS 12.4.2). */
final class Vm {
  private Vm() {}

  static native void print(String text);

  static native void observe(int column, String value);

  static native void fail(Throwable uncaught);

  static native boolean hasFailed();

  /** Stops all other threads. */
  static native void halt(int status);

  /** Ends the execution. */
  static native void stop();

  static native Class<?> classOf(String descriptor);

  static native int methodOf(String holder, String name);

  /** Arguments and results are boxed. With {@code makes}, the method is a constructor and makes its object. */
  static native Object invoke(int method, boolean makes, Object receiver, Object[] arguments) throws Throwable;

  static native Object access(int field, boolean writes, Object owner, Object value);

  static native void preset(String holder, String field, Object value);

  /** Whether the initialisation of this class has begun. */
  static native boolean hasBegun(String name);

  private static native boolean claim(Class<?> type);

  private static native void finish(Class<?> type, boolean succeeded);

  private static native Class<?>[] prerequisites(Class<?> type);

  private static native void runInitialiser(Class<?> type);

  private static native boolean isInJdk(Class<?> type);

  static Object whenInitialised(Class<?> type, Object result) {
    if (isInJdk(type)) {
      initialiseAtOnce(type);
    } else {
      initialise(type);
    }
    return result;
  }

  /** Other threads may run meanwhile, whoever calls this. */
  static void initialise(Class<?> type) {
    proceed(type);
  }

  /** No other thread runs meanwhile. */
  static void initialiseAtOnce(Class<?> type) {
    proceed(type);
  }

  private static void proceed(Class<?> type) {
    if (!claim(type)) return;
    boolean succeeded = false;
    try {
      for (Class<?> earlier : prerequisites(type)) whenInitialised(earlier, null);
      runInitialiser(type);
      succeeded = true;
    } catch (Throwable thrown) {
      throw thrown instanceof Error error ? error : new ExceptionInInitializerError(thrown);
    } finally {
      finish(type, succeeded);
    }
  }
}
