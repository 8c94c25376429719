package java.util.concurrent;

/**
 * Each task is a thread of the checker's, which runs as one of the pool's workers. The first tasks each get
 * a new worker. The later ones wait, in the order of their submission, for any worker that is free.
 */
@Pinned
public class ThreadPoolExecutor implements ExecutorService {
  /** A pool that has a new worker for every task. */
  static final int CACHED = 0x7FFFFFFF;
  private static final int MOST_WORKERS = 64;

  @Internal private static int pools;
  @Fixed private final String prefix;
  @Fixed private final int size, queueCapacity;
  @Fixed private final Worker[] workers;
  @Internal private int submitted, unfinished;
  @Internal private Task lastQueued;
  private volatile boolean shutdown, stopped;

  public ThreadPoolExecutor(int core, int most, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
    this(checked(core, most, keepAlive), queue.remainingCapacity());
    Checker.notNull(unit);
  }

  ThreadPoolExecutor(int size, int queueCapacity) {
    if (!Checker.isConstant(size) || size <= 0) Checker.unsupported("a pool whose size is not a positive constant");
    this.size = size;
    this.queueCapacity = queueCapacity;
    prefix = "pool-" + (Access.getAndAddPlain(pools, 1) + 1) + "-";
    workers = new Worker[size < MOST_WORKERS ? size : MOST_WORKERS];
    for (int i = 0; i < workers.length; i++) workers[i] = new Worker(prefix + "thread-" + (i + 1), size == CACHED);
  }

  static int checked(int core, int most, long keepAlive) {
    Arguments.require(core >= 0 && most > 0 && most >= core && keepAlive >= 0, null);
    return core;
  }

  public void execute(Runnable body) {
    if (Checker.isNeeded("activeCount")) Checker.unsupported("Thread.activeCount in a program with an executor");
    Checker.notNull(body);
    boolean counts = Checker.isNeeded("termination");
    if (counts) Access.getAndAdd(unfinished, 1);
    if (shutdown) {
      if (counts) Access.getAndAdd(unfinished, -1);
      throw new RejectedExecutionException();
    }
    int ticket = Access.getAndAddPlain(submitted, 1);
    if (queueCapacity >= 0 && ticket - size >= queueCapacity) Checker.limit("a pool's queue may be full");
    Worker own = ticket < workers.length ? workers[ticket] : null;
    String name = own != null && Checker.isConstant(ticket) ? own.label : prefix + "task-" + (ticket + 1);
    Task task = new Task(body, name, own);
    if (own == null) {
      Checker.need("queued tasks");
      task.before = Access.getAndSetPlain(lastQueued, task);
    }
    task.start();
  }

  public void shutdown() { shutdown = true; }
  public boolean isShutdown() { return shutdown; }
  public int getCorePoolSize() { return size; }

  public List<Runnable> shutdownNow() {
    shutdown = stopped = true;
    int used = Access.getOpaque(submitted);
    for (int i = 0; i < workers.length && i < used; i++) workers[i].interrupt();
    return new AbstractList<Runnable>() {
      public int size() { Checker.unsupported("the list that shutdownNow returns"); return 0; }
      public Runnable get(int index) { size(); return null; }
    };
  }

  public boolean isTerminated() {
    Checker.need("termination");
    return shutdown && Access.getVolatile(unfinished) == 0;
  }

  private final class Task extends Thread {
    @Fixed final Runnable body;
    @Fixed final Worker own;
    @Internal Task before;
    @Internal boolean dequeued;

    Task(Runnable body, String name, Worker own) {
      super(name);
      this.body = body;
      this.own = own;
      setDaemon(false);
    }

    public void run() {
      Worker worker = own != null ? own : dequeue();
      Checker.runAs(worker);
      try {
        if (own != null || !stopped) body.run();
      } finally {
        if (Checker.isNeeded("interrupt") && !stopped) Thread.interrupted();
        if (Checker.isNeeded("queued tasks")) Access.setRelease(worker.free, true);
        if (Checker.isNeeded("termination")) Access.getAndAddRelease(unfinished, -1);
      }
    }

    private Worker dequeue() {
      Task previous = before;
      while (previous != null && !Access.getAcquire(previous.dequeued)) Checker.block();
      for (;; Checker.block()) {
        for (Worker worker : workers) {
          if (!Access.compareAndSetAcquire(worker.free, true, false)) continue;
          Access.setRelease(dequeued, true);
          return worker;
        }
      }
    }
  }
}
