package java.lang;

@Pinned
public class Thread implements Runnable {
  @Internal private static int numbered, active;
  @Fixed private final Runnable target;
  @Internal private volatile String name;
  @Internal private boolean daemon;
  /** Set by start. */
  @Internal private volatile Object key;
  @Internal private volatile boolean ended;
  private volatile boolean interrupted;

  public Thread() { this((Runnable) null); }
  public Thread(Runnable target) { this(target, "Thread-" + Access.getAndAddPlain(numbered, 1)); }
  public Thread(String name) { this((Runnable) null, name); }

  public Thread(Runnable target, String name) {
    this.target = target;
    this.name = Checker.notNull(name);
    if (Checker.isDaemon()) daemon = true;
  }

  /** A thread that runs already, and inherits nothing. */
  Thread(String name, Object key) {
    this.name = name;
    this.key = key;
  }

  /** The Thread of main, of a thread block or of an actor. */
  static Thread adopt(String name, Object key, boolean counts) {
    if (counts) active++;
    return new Thread(name, key);
  }

  /** The last thing that a thread does, if anything asks whether it has ended or takes its monitor. */
  void exit(boolean counts) {
    if (!Checker.isLocked(this)) {
      ended = true;
    } else synchronized (this) {
      ended = true;
      notifyAll();
    }
    if (counts && Checker.countsThreads()) Access.getAndAddRelease(active, -1);
  }

  public void run() { if (target != null) target.run(); }

  /** The JDK's start and join take the thread's monitor. That shows only if the program takes it too. */
  public void start() {
    if (!Checker.isLocked(this)) launch();
    else synchronized (this) { launch(); }
  }

  private void launch() {
    Object run = new Object();
    if (!Access.compareAndSet(key, null, run)) alreadyStarted();
    if (Checker.countsThreads()) Access.getAndAddPlain(active, 1);
    Checker.start(run, this, name, daemon);
  }

  public final void join() {
    if (Checker.isLocked(this)) {
      synchronized (this) { while (isAlive()) wait(); }
    }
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
    Arguments.millis(millis);
    if (millis == 0) {
      join();
      return;
    }
    Arguments.shortTimeOut(millis);
    if (Checker.isLocked(this)) synchronized (this) { if (isAlive()) wait(millis); }
    else if (isAlive()) Interrupts.check();
  }

  public final boolean isAlive() {
    Checker.watchEnds();
    return key != null && !ended;
  }

  public static int activeCount() {
    Checker.watchEnds();
    Checker.countThreads();
    return Access.getAcquire(active);
  }

  public void interrupt() {
    Checker.noteInterrupt();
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
    Arguments.millis(millis);
    Interrupts.check();
    Checker.sleep();
  }

  public static void sleep(long millis, int nanos) { sleep(Arguments.millis(millis, nanos)); }
  public static void yield() {}
  public static void onSpinWait() {}
  public static Thread currentThread() { return Checker.currentThread(); }
  public static boolean holdsLock(Object monitor) { return Checker.holdsLock(monitor); }
  public final String getName() { return name; }
  public final boolean isDaemon() { return daemon; }
  public String toString() { throw Checker.unsupported("Thread.toString"); }

  public final void setName(String next) {
    if (!Checker.isLocked(this)) rename(next);
    else synchronized (this) { rename(next); }
  }

  public final void setDaemon(boolean on) {
    if (key != null && isAlive()) alreadyStarted();
    if (daemon != on) changed();
    daemon = on;
  }

  /** Unlike isInterrupted, it cannot be overridden. */
  final boolean hasInterrupt() { return interrupted; }

  private void rename(String next) {
    if (name != Checker.notNull(next)) changed();
    name = next;
  }

  /** A store to an internal field leaves a round idle, which one that the program can see must not. */
  private static void changed() { Checker.markRound(true, true); }
  private static void alreadyStarted() { throw new IllegalThreadStateException().unworded(); }
}
