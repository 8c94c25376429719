package java.util.concurrent.locks;

public interface Lock {
  void lock();
  void lockInterruptibly();
  boolean tryLock();
  boolean tryLock(long time, TimeUnit unit);
  void unlock();
}
