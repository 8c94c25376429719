package java.util.concurrent;

/**
 * A dependent stage runs in the thread that completes this one, or in the caller if that has happened. Each
 * task of the common pool gets a daemon thread of its own.
 */
@Pinned
public class CompletableFuture<T> implements Future<T> {
  private static final int PENDING = 0, CLAIMED = 1, DONE = 2;

  @Internal private static int workers;
  private volatile int state;
  private T result;
  private Throwable failure;
  @Internal private volatile Dependent dependents;

  public static <U> CompletableFuture<U> completedFuture(U value) {
    CompletableFuture<U> future = new CompletableFuture<>();
    future.complete(value);
    return future;
  }

  public static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor executor) {
    Checker.notNull(task);
    CompletableFuture<U> future = new CompletableFuture<>();
    executor.execute(() -> future.completeWith(task));
    return future;
  }

  public static <U> CompletableFuture<U> supplyAsync(Supplier<U> task) { return supplyAsync(task, CompletableFuture::fork); }
  public static CompletableFuture<Void> runAsync(Runnable task) { return runAsync(task, CompletableFuture::fork); }

  public static CompletableFuture<Void> runAsync(Runnable task, Executor executor) {
    Checker.notNull(task);
    return supplyAsync(() -> { task.run(); return null; }, executor);
  }

  public static CompletableFuture<Void> allOf(CompletableFuture<?>... futures) {
    CompletableFuture<Void> all = completedFuture(null);
    for (CompletableFuture<?> future : futures) all = all.thenCombine(future, (a, b) -> null);
    return all;
  }

  public boolean complete(T value) { return settle(value, null); }
  public boolean completeExceptionally(Throwable thrown) { return settle(null, Objects.requireNonNull(thrown)); }
  public boolean cancel(boolean interrupt) { return settle(null, new CancellationException()) || isCancelled(); }
  public boolean isDone() { return state == DONE; }
  public boolean isCancelled() { return isDone() && failure instanceof CancellationException; }
  public boolean isCompletedExceptionally() { return isDone() && failure != null; }
  public T getNow(T otherwise) { return isDone() ? value() : otherwise; }

  public T join() {
    while (!isDone()) Checker.block();
    Checker.waited();
    return value();
  }

  public T get() {
    for (; !isDone(); Checker.block()) Interrupts.check();
    Checker.waited();
    Throwable thrown = failure;
    if (thrown == null) return result;
    if (thrown instanceof CancellationException) throw thrown;
    throw new ExecutionException(thrown instanceof CompletionException ? thrown.getCause() : thrown);
  }

  public T get(long time, TimeUnit unit) {
    if (!Interrupts.timesOut(time, unit) || isDone()) return get();
    Interrupts.check();
    throw new TimeoutException();
  }

  public <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> f) { Checker.notNull(f); return then(() -> f.apply(value())); }
  public CompletableFuture<Void> thenAccept(Consumer<? super T> f) { Checker.notNull(f); return then(() -> { f.accept(value()); return null; }); }
  public CompletableFuture<Void> thenRun(Runnable f) { Checker.notNull(f); return thenAccept(ignored -> f.run()); }
  public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> f) { Checker.notNull(f); return then(() -> f.apply(result, failure)); }

  public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> f) {
    Checker.notNull(f);
    return then(() -> failure == null ? result : f.apply(failure));
  }

  public CompletableFuture<T> whenComplete(BiConsumer<? super T, Throwable> f) {
    Checker.notNull(f);
    return then(() -> { f.accept(result, failure); return value(); });
  }

  public <U, V> CompletableFuture<V> thenCombine(CompletableFuture<U> other, BiFunction<? super T, ? super U, ? extends V> f) {
    Checker.notNull(f);
    CompletableFuture<V> next = new CompletableFuture<>();
    AtomicInteger waiting = new AtomicInteger(2);
    Runnable arrive = () -> { if (waiting.decrementAndGet() == 0) next.completeWith(() -> f.apply(value(), other.value())); };
    whenDone(arrive);
    other.whenDone(arrive);
    return next;
  }

  private static void fork(Runnable task) {
    Thread worker = new Thread(task, "ForkJoinPool.commonPool-worker-" + (Access.getAndAddPlain(workers, 1) + 1));
    worker.setDaemon(true);
    worker.start();
  }

  private <U> CompletableFuture<U> then(Supplier<U> step) {
    CompletableFuture<U> next = new CompletableFuture<>();
    whenDone(() -> next.completeWith(step));
    return next;
  }

  private T value() {
    Throwable thrown = failure;
    if (thrown == null) return result;
    throw thrown instanceof CancellationException ? thrown : wrapped(thrown);
  }

  private static Throwable wrapped(Throwable thrown) {
    return thrown instanceof CompletionException ? thrown : new CompletionException(thrown);
  }

  private void completeWith(Supplier<T> step) {
    T value = null;
    Throwable thrown = null;
    try {
      value = step.get();
    } catch (Throwable caught) {
      thrown = wrapped(caught);
    }
    settle(value, thrown);
  }

  private boolean settle(T value, Throwable thrown) {
    if (!Access.compareAndSet(state, PENDING, CLAIMED)) return false;
    result = value;
    if (thrown != null) failure = thrown;
    state = DONE;
    for (Dependent at = dependents; at != null; at = at.earlier) at.runOnce();
    return true;
  }

  private void whenDone(Runnable action) {
    Dependent added;
    do {
      added = new Dependent(action, dependents);
    } while (!Access.compareAndSet(dependents, added.earlier, added));
    if (isDone()) added.runOnce();
  }

  @Pinned
  private static final class Dependent {
    @Fixed final Runnable action;
    @Fixed final Dependent earlier;
    @Internal private boolean claimed;

    Dependent(Runnable action, Dependent earlier) { this.action = action; this.earlier = earlier; }

    void runOnce() { if (!Access.getAndSetPlain(claimed, true)) action.run(); }
  }
}
