package java.util.concurrent;

public interface Future<V> {
  V get();
  V get(long time, TimeUnit unit);
  boolean isDone();
  boolean isCancelled();
  boolean cancel(boolean interrupt);
}
