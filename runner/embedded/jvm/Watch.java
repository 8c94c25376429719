import java.lang.management.*;
import java.util.*;

/**
 * Decides when to give up on threads that do not end. It goes by their CPU time, so that a busy machine
 * does not look like a hang; even so, only a cycle of locks is proof.
 */
final class Watch {
  /** The longest that one instance may take, unless the whole run may take longer. */
  private static final double LIMIT_SECONDS = 10;
  /** Only a main program must shut its pools down. */
  private static final boolean IS_PROGRAM = Test.PLAN.kind() == Plan.Kind.MAIN;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final double spinSeconds;
  private final long start = System.nanoTime();
  private final Map<Thread, Long> baseline = new HashMap<>();
  private long lastProgress = -1;
  private long changed = start;
  private long lastCpu;
  private long lastRan = start;

  Watch(double seconds) {
    spinSeconds = Math.max(1, seconds);
  }

  /** Null once all have ended. */
  static Stop untilAllEnd(Family family, double seconds) throws InterruptedException {
    Watch watch = new Watch(seconds);
    for (List<Thread> living = family.living(); !living.isEmpty(); living = family.living()) {
      Thread first = living.get(0);
      first.join(10);
      if (family.exited != null)
        return new Stop(family.activeCount() == 1 ? "exited" : "cut", false, "", "", "", 0);
      if (!first.isAlive() && !watch.isLate())
        continue;
      Stop stop = watch.sample(family.living(), 0);
      if (stop != null)
        return stop;
    }
    return null;
  }

  /** To be called now and then with the threads that have work left. `progress` changes when some is done. */
  Stop sample(List<Thread> threads, long progress) {
    long now = System.nanoTime();
    if (progress != lastProgress || !baseline.keySet().equals(new HashSet<>(threads))) {
      lastProgress = progress;
      changed = lastRan = now;
      restart(threads);
    }
    Thread spinner = null;
    boolean sleeping = false;
    boolean allSpun = true;
    long cpu = 0;
    for (Thread thread : threads) {
      Thread.State state = isIdleWorker(thread) ? Thread.State.WAITING : thread.getState();
      long used = cpuOf(thread);
      cpu += used;
      sleeping |= state == Thread.State.TIMED_WAITING;
      if (state != Thread.State.RUNNABLE && state != Thread.State.TIMED_WAITING)
        continue;
      if (spinner == null || spinner.isDaemon())
        spinner = thread;
      allSpun &= used - baseline.get(thread) > spinSeconds * 1e9;
    }
    if (sleeping)
      restart(threads);
    if (sleeping || cpu != lastCpu)
      lastRan = now;
    lastCpu = cpu;
    if (threads.isEmpty())
      return null;

    if (spinner == null) {
      long[] cycle = THREADS.findDeadlockedThreads();
      boolean proven = cycle != null
          && threads.stream().anyMatch(thread -> Arrays.stream(cycle).anyMatch(id -> id == thread.getId()));
      if (proven || now - lastRan > 0.5e9)
        return stuck("deadlock", proven, threads, null);
    } else if (now - lastRan > 2e9) {
      // A thread that waits for a class's initialiser counts as runnable.
      return stuck("deadlock", false, threads, null);
    } else if (allSpun && !sleeping) {
      return stuck("hang", false, threads, spinner);
    }
    double limit =
        (threads.stream().allMatch(Thread::isDaemon) ? spinSeconds : Math.max(LIMIT_SECONDS, spinSeconds))
        * 1e9;
    if (now - changed > limit)
      return stuck("hang", false, threads, spinner);
    return now - start > limit && progress == 0 && now - changed < limit / 2
        ? stuck("cut", false, threads, spinner)
        : null;
  }

  /** A pool that is never shut down keeps the JVM alive, but its tasks have all ended. */
  private static boolean isIdleWorker(Thread thread) {
    return thread.getState() != Thread.State.RUNNABLE
        && Arrays.stream(thread.getStackTrace())
               .anyMatch(frame
                   -> frame.getClassName().endsWith(".ThreadPoolExecutor")
                       && frame.getMethodName().equals("getTask"));
  }

  private boolean isLate() {
    return System.nanoTime() - start > LIMIT_SECONDS * 1e9;
  }

  private void restart(List<Thread> threads) {
    baseline.clear();
    for (Thread thread : threads) baseline.put(thread, cpuOf(thread));
  }

  private Stop stuck(String kind, boolean proven, List<Thread> threads, Thread spinner) {
    List<Thread> needed = threads.stream()
                              .filter(thread -> !thread.isDaemon() && (IS_PROGRAM || !isIdleWorker(thread)))
                              .toList();
    if (needed.isEmpty())
      return new Stop(kind, false, "background", "", "", 0);
    Thread culprit = spinner != null && needed.contains(spinner) ? spinner : needed.get(0);
    return Stop.at(kind, proven, "", culprit.getName(), culprit.getStackTrace());
  }

  private static long cpuOf(Thread thread) {
    return THREADS.getThreadCpuTime(thread.getId());
  }
}
