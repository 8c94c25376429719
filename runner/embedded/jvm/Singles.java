import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.atomic.*;

/** Runs instances one at a time, each on threads of its own: slow, but right for any program. */
final class Singles {
  private final Tally tally;
  private final Random random = new Random();
  private final Field threadNumber;
  private final AtomicInteger poolNumber;
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
  private Family family;

  Singles(Tally tally) throws ReflectiveOperationException {
    this.tally = tally;
    // Every instance must have its Thread-0 and its pool-1, and the JDK has no public way to count afresh.
    threadNumber = Runtime.version().feature() < 19 ? opened("java.lang.Thread", "threadInitNumber")
                                                    : opened("java.lang.Thread$ThreadNumbering", "next");
    poolNumber =
        (AtomicInteger) opened("java.util.concurrent.Executors$DefaultThreadFactory", "poolNumber").get(null);
  }

  private static Field opened(String type, String name) throws ReflectiveOperationException {
    Field field = Class.forName(type).getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Takes back what the last instance may have set for the whole JVM. */
  private void restoreJvm() throws IllegalAccessException {
    threadNumber.setInt(null, 0);
    poolNumber.set(1);
    System.setProperties((Properties) properties.clone());
    Locale.setDefault(locale);
    System.setOut(out);
    System.setErr(err);
    Thread.setDefaultUncaughtExceptionHandler(handler);
  }

  void runOne(Subject subject) throws Exception {
    restoreJvm();
    clearFamily();
    Subject.Instance[] state = new Subject.Instance[1];
    Object[][] values = new Object[1][];
    AtomicReference<Thread> setUp = new AtomicReference<>();
    family.loader = subject.loader;
    Thread[] threads = family.own = createThreads(subject, state, setUp);
    // A main program has no other threads, and runs as its instance is created.
    setUp.set(family.create("main", () -> {
      state[0] = subject.create();
      for (Thread thread : threads) thread.start();
    }));
    setUp.get().start();
    Stop stop = finish();
    Map<String, String> output = family.output();
    if (stop == null) {
      clearFamily();
      family.start(Tally.FINAL_CHECK, () -> values[0] = subject.observe(state[0]));
      stop = finish();
    }
    tally.add(stop, values[0], output);
  }

  /** A thread group is never collected, so one serves until threads are left behind in it. */
  private void clearFamily() {
    if (family == null || family.activeCount() > 0)
      family = new Family();
    family.forget();
  }

  /**
   * They wait for each other, so as to collide. Now and then one is late enough for the JIT to compile a
   * spin.
   */
  private Thread[] createThreads(Subject subject, Subject.Instance[] state, AtomicReference<Thread> setUp) {
    int count = subject.threads.length;
    boolean crowded = count > Runtime.getRuntime().availableProcessors();
    int late = count > 1 && random.nextInt(100) == 0 ? random.nextInt(count) : -1;
    AtomicInteger arrivals = new AtomicInteger();
    Thread[] threads = new Thread[count];
    for (int i = 0; i < count; i++) {
      int self = i;
      threads[i] = family.create(subject.threads[i], () -> {
        while (setUp.get().isAlive()) Thread.yield();
        arrivals.incrementAndGet();
        for (int spins = 0; arrivals.get() < count; spins++) {
          if (crowded || spins > 10_000)
            Thread.yield();
        }
        // Sleeping would swallow an interrupt.
        for (long start = System.nanoTime(); self == late && System.nanoTime() - start < 20e6;)
          Thread.yield();
        subject.act(self, state[0]);
      });
    }
    return threads;
  }

  /** Waits for the family's threads, and tells how they ended. */
  private Stop finish() throws InterruptedException {
    Stop stuck = Watch.untilAllEnd(family, tally.seconds);
    Stop stop = null;
    for (Stop failure : family.failures.values()) stop = Stop.worse(stop, failure);
    if (stuck == null)
      return stop;
    tally.abandon(stuck);
    boolean ended =
        stuck.kind().equals("exited") || stuck.what().equals("background") && !stuck.kind().equals("cut");
    return ended ? stop : Stop.worse(stop, stuck);
  }
}
