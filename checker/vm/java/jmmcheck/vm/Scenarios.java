package jmmcheck.vm;

/** The threads that call a class with no test in it. explorer/classes/stage.cpp tells each what to call next. */
final class Scenarios {
  private static Object subject;
  private static Thread[] actors;

  private Scenarios() {}

  @Alias("jmmcheck/vm/Threads.begin")
  private static native void begin();

  /** The id of a static method, or a negative number if the thread has no call left. */
  private static native int next(int actor);

  /** Takes a result. Without its contents, it takes only a plain value, and says whether this is one. */
  private static native boolean returned(int actor, Object result, String contents);

  private static native void threw(int actor, Throwable thrown);

  /** A way to make the subject, as a method's id. Past the last one, it ends the check. */
  private static native int maker(int index, Throwable lastFailure);

  static void run() {
    actors = new Thread[] {Thread.currentThread(), new Thread("A"), new Thread("B"), new Thread("C")};
    Throwable failure = null;
    for (int index = 0; index == 0 || failure != null; index++) {
      int method = maker(index, failure);
      try {
        subject = Vm.invoke(method, false, null, null);
        failure = null;
      } catch (Throwable thrown) {
        refuseIfUnlinked(thrown);
        failure = thrown;
      }
    }
    serve(0);
    Vm.stop();
  }

  static void work(int actor) {
    begin();
    serve(actor);
  }

  private static void serve(int actor) {
    for (int method; (method = next(actor)) >= 0; ) {
      try {
        Object result = Vm.invoke(method, false, null, null);
        if (!returned(actor, result, null)) returned(actor, result, Contents.of(result, subject));
      } catch (Throwable thrown) {
        refuseIfUnlinked(thrown);
        threw(actor, thrown);
      }
    }
  }

  /** A missing class or method is no result. */
  private static void refuseIfUnlinked(Throwable thrown) {
    Throwable cause = thrown instanceof ExceptionInInitializerError ? thrown.getCause() : thrown;
    boolean isMissing =
        cause instanceof NoClassDefFoundError && !String.valueOf(cause.getMessage()).startsWith("Could not init");
    if (isMissing
        || cause instanceof UnsatisfiedLinkError
        || cause instanceof NoSuchMethodError
        || cause instanceof NoSuchFieldError) {
      Vm.fail(cause);
    }
  }
}
