package java.util.concurrent;

@Pinned
public class FutureTask<V> implements RunnableFuture<V> {
  private static final int NEW = 0, DONE = 1, CANCELLED = 2;

  @Fixed private final Callable<V> task;
  private volatile int state;
  @Internal private volatile boolean claimed;
  @Internal private volatile Thread runner;
  private V result;
  private Throwable failure;

  public FutureTask(Callable<V> task) { this.task = Checker.notNull(task); }

  public FutureTask(Runnable task, V result) {
    this(() -> {
      task.run();
      return result;
    });
    Checker.notNull(task);
  }

  public void run() {
    if (Access.getAndSetPlain(claimed, true)) return;
    boolean cancellable = Checker.isNeeded("cancel");
    if (cancellable) {
      runner = Thread.currentThread();
      if (state != NEW) return;
    }
    try {
      result = task.call();
    } catch (Throwable thrown) {
      failure = thrown;
    }
    if (!cancellable) Access.setRelease(state, DONE);
    else if (!Access.compareAndSet(state, NEW, DONE)) return;
    done();
  }

  public boolean cancel(boolean interrupt) {
    Checker.need("cancel");
    if (!Access.compareAndSet(state, NEW, CANCELLED)) return false;
    Thread running = runner;
    if (interrupt && running != null) running.interrupt();
    done();
    return true;
  }

  public V get() {
    while (!isDone()) {
      Interrupts.check();
      Checker.block();
    }
    Checker.waited();
    if (isCancelled()) throw new CancellationException();
    Throwable thrown = failure;
    if (thrown != null) throw new ExecutionException(thrown);
    return result;
  }

  public V get(long time, TimeUnit unit) {
    if (!Interrupts.timesOut(time, unit) || isDone()) return get();
    Interrupts.check();
    throw new TimeoutException();
  }

  public boolean isDone() { return Access.getAcquire(state) != NEW; }
  public boolean isCancelled() { return Checker.isNeeded("cancel") && Access.getAcquire(state) == CANCELLED; }
  protected void done() {}
}
