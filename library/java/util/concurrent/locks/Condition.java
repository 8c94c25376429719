package java.util.concurrent.locks;

public interface Condition {
  void await();
  void awaitUninterruptibly();
  boolean await(long time, TimeUnit unit);
  long awaitNanos(long nanos);
  void signal();
  void signalAll();
}
