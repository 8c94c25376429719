package java.lang;

@Pinned
public class Thread implements Runnable {
  public interface UncaughtExceptionHandler { void uncaughtException(Thread thread, Throwable thrown); }

  public static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;

  @Internal private static int numbered, active;
  @Fixed private final Runnable target;
  @Internal private volatile String name;
  @Internal private volatile boolean daemon;
  @Internal private volatile int priority;
  /** Set by start. */
  @Internal private volatile Object key;
  @Internal private volatile UncaughtExceptionHandler handler;
  @Internal private boolean ended;
  @Internal volatile boolean permit;
  private volatile boolean interrupted;

  public Thread() { this((Runnable) null); }
  public Thread(Runnable target) { this(target, "Thread-" + Access.getAndAddPlain(numbered, 1)); }
  public Thread(String name) { this(null, name); }

  public Thread(Runnable target, String name) {
    this.target = target;
    this.name = name;
    if (Checker.isDaemon()) daemon = true;
  }

  /** The Thread of main, of a thread block or of an actor. */
  static Thread adopt(String name, Object key, boolean counts) {
    Thread thread = new Thread(null, name);
    thread.key = key;
    if (counts) active++;
    return thread;
  }

  /** The last thing that a thread does, if anything asks whether it has ended. */
  void exit(boolean counts) {
    Access.setRelease(ended, true);
    if (counts && Checker.isNeeded("activeCount")) Access.getAndAddRelease(active, -1);
  }

  public void run() { if (target != null) target.run(); }

  void runWithHandler() {
    try {
      run();
    } catch (Throwable thrown) {
      UncaughtExceptionHandler chosen = handler;
      if (chosen == null) throw thrown;
      chosen.uncaughtException(this, thrown);
    }
  }

  public void setUncaughtExceptionHandler(UncaughtExceptionHandler next) {
    Checker.need("handlers");
    handler = next;
  }

  public void start() {
    checkNew();
    Object run = new Object();
    key = run;
    if (Checker.isNeeded("activeCount")) Access.getAndAddPlain(active, 1);
    Checker.start(run, this, name, daemon);
  }

  public final void join() {
    Object run = key;
    if (run == null) return;
    if (Interrupts.possible()) {
      while (isAlive()) {
        Interrupts.check();
        Checker.block();
      }
    }
    Checker.join(run);
  }

  public final void join(long millis) {
    if ((!Checker.isUnknown(millis) && millis == 0) || !Interrupts.timesOut(millis)) join();
    else if (isAlive()) Interrupts.check();
  }

  public final boolean isAlive() {
    watchEnds();
    return key != null && !Access.getAcquire(ended);
  }

  public static int activeCount() {
    watchEnds();
    Checker.need("activeCount");
    return Access.getAcquire(active);
  }

  public void interrupt() {
    Checker.need("interrupt");
    interrupted = true;
  }

  public boolean isInterrupted() { return interrupted; }

  public static boolean interrupted() {
    Thread self = currentThread();
    if (!self.interrupted) return false;
    self.interrupted = false;
    return true;
  }

  public static void sleep(long millis) {
    Interrupts.check();
    Checker.sleep();
  }

  public static void sleep(long millis, int nanos) { sleep(millis); }
  public static void yield() {}
  public static void onSpinWait() {}
  public static Thread currentThread() { return Checker.currentThread(); }
  public static boolean holdsLock(Object monitor) { return Checker.holdsLock(monitor); }
  public final String getName() { return name; }
  public final void setName(String name) { this.name = name; }
  public long getId() { return Checker.identityHash(this) % 100000 + 1; }
  public final boolean isDaemon() { return daemon; }
  public final void setDaemon(boolean on) { checkNew(); daemon = on; }
  public final int getPriority() { return priority + NORM_PRIORITY; }
  public final void setPriority(int level) { priority = level - NORM_PRIORITY; }
  public String toString() { return "Thread[" + name + "," + getPriority() + ",main]"; }

  private void checkNew() { if (key != null) alreadyStarted(); }
  private static void alreadyStarted() { throw new IllegalThreadStateException(); }
  private static void watchEnds() { Checker.need("threads"); Checker.need("exit"); }
}
