package java.util.concurrent;

public interface ExecutorService extends Executor {
  void shutdown();
  List<Runnable> shutdownNow();
  boolean isShutdown();
  boolean isTerminated();

  default boolean awaitTermination(long time, TimeUnit unit) {
    Interrupts.check();
    if (Interrupts.timesOut(time, unit)) return isTerminated();
    for (; !isTerminated(); Interrupts.check()) Checker.block();
    Checker.waited();
    return true;
  }

  default Future<?> submit(Runnable task) { return submit(task, null); }

  default <T> Future<T> submit(Runnable task, T result) {
    FutureTask<T> future = new FutureTask<>(task, result);
    execute(future);
    return future;
  }

  default <T> Future<T> submit(Callable<T> task) {
    FutureTask<T> future = new FutureTask<>(task);
    execute(future);
    return future;
  }

  default <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) {
    List<Future<T>> futures = new ArrayList<>();
    for (Callable<T> task : tasks) futures.add(submit(task));
    for (Future<T> future : futures) {
      for (; !future.isDone(); Interrupts.check()) Checker.block();
    }
    return futures;
  }
}
