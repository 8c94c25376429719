package jmmcheck.vm;

/** Carries out a test. Its calls are the static methods of a class that explorer/plan.cpp writes. */
final class Driver {
  private static final String PLAN = "jmmcheck/vm/Plan";

  private static boolean isAborted;

  private Driver() {}

  @Alias("java/lang/Shutdown.shutdown")
  private static native void runShutdownHooks();

  @Alias("java/lang/Throwable.backtrace")
  private static native void setBacktrace(Throwable thrown, Object backtrace);

  private static void call(String method) throws Throwable {
    Vm.invoke(Vm.methodOf(PLAN, method), false, null, null);
  }

  /** A program with a main method, which lives and ends as on a JVM. */
  static void runProgram() {
    Thread self = Thread.currentThread();
    try {
      call("main");
    } catch (Throwable uncaught) {
      Threads.report(self, uncaught);
    }
    Threads.end(self);
    Threads.awaitOthers(false);
    if (Vm.hasBegun("java/lang/ApplicationShutdownHooks")) runShutdownHooks();
    halt(0);
  }

  static void runTest() {
    try {
      call("main");
      Threads.awaitOthers(true);
      if (!Vm.hasFailed()) call("after");
    } catch (Throwable thrown) {
      Vm.fail(thrown);
    }
    halt(0);
  }

  @Replaces("java/lang/Shutdown.halt")
  static void halt(int status) {
    Vm.halt(status);
    try {
      if (!Vm.hasFailed()) call("observe");
    } catch (Throwable thrown) {
      Thread.currentThread().setName("the final check");
      Vm.fail(thrown);
    }
    Vm.stop();
  }

  static void initialise(String name) {
    Vm.whenInitialised(Linkage.named(name), null);
  }

  /**
   * Calls the method {@code name} of a JUnit test, through {@code method}.
   * It has to throw {@code expected}, unless that is null, and may throw one of {@code aborts}, which have a
   * space on each side. After that only calls with something to tear down are made.
   */
  static void attempt(String method, String expected, String aborts, Object tornDown, String owner, String name)
      throws Throwable {
    if (isAborted && tornDown == null) return;
    try {
      call(method);
    } catch (Throwable thrown) {
      if (expected != null && Linkage.named(expected).isInstance(thrown)) return;
      for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
        if (!aborts.contains(" " + type.getName().replace('.', '/') + " ")) continue;
        isAborted = true;
        return;
      }
      throw thrown;
    }
    if (expected == null) return;
    AssertionError missed = new AssertionError("Expected exception: ".concat(expected));
    // The start of the test's method is to blame; see natives/throwable.cpp.
    setBacktrace(missed, new long[] {(long) Vm.methodOf(owner, name) << Integer.SIZE});
    throw missed;
  }

  static void observe(int column, Object value) {
    Vm.observe(column, String.valueOf(value));
  }

  static Thread actor(String name, String method) {
    return new Actor(name, method);
  }

  /** Starts the actors from {@code first} on, so that none does anything before all are alive. */
  static void startTogether(Object[] actors, int first) {
    if (first == actors.length) return;
    Actor actor = (Actor) actors[first];
    actor.gate = new Object();
    synchronized (actor.gate) {
      actor.start();
      startTogether(actors, first + 1);
    }
  }

  static boolean isAtGate(Thread thread) {
    return thread instanceof Actor actor && actor.gate != null;
  }

  private static final class Actor extends Thread {
    private final String method;
    private Object gate;

    Actor(String name, String method) {
      super(name);
      this.method = method;
    }

    @Override
    public void run() {
      if (gate != null) {
        synchronized (gate) {
          gate = null;
        }
      }
      try {
        call(method);
      } catch (Throwable uncaught) {
        Threads.report(this, uncaught);
      }
    }
  }
}
