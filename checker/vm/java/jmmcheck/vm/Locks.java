package jmmcheck.vm;

import java.util.Date;
import java.util.concurrent.TimeUnit;

/** The calls of a summarised lock, latch or semaphore that may wait. See natives/locks.cpp. */
final class Locks {
  // As vm::Wake numbers them.
  private static final int TIMED_OUT = 3;
  private static final int INTERRUPTED = 4;
  private static final long FOR_EVER = -1;

  private Locks() {}

  private static native int take(Object sync, boolean isInterruptible, long nanos);

  private static native int waitOn(Object condition, boolean isInterruptible, long nanos);

  private static boolean inTime(int wake) throws InterruptedException {
    if (wake == INTERRUPTED) throw Threads.interruption(null);
    return wake != TIMED_OUT;
  }

  private static boolean lockFor(Object sync, long nanos) throws InterruptedException {
    if (Thread.interrupted()) throw new InterruptedException();
    return inTime(take(sync, true, nanos));
  }

  private static boolean awaitFor(Object condition, long nanos) throws InterruptedException {
    if (Thread.interrupted()) throw new InterruptedException();
    return inTime(waitOn(condition, true, nanos));
  }

  static void lockInterruptibly(Object sync) throws InterruptedException {
    lockFor(sync, FOR_EVER);
  }

  static boolean tryLockNanos(Object sync, long nanos) throws InterruptedException {
    return lockFor(sync, Math.max(nanos, 0));
  }

  static void acquireShared(Object sync, int one) {
    take(sync, false, FOR_EVER);
  }

  static void acquireSharedInterruptibly(Object sync, int one) throws InterruptedException {
    lockInterruptibly(sync);
  }

  static boolean tryAcquireSharedNanos(Object sync, int one, long nanos) throws InterruptedException {
    return tryLockNanos(sync, nanos);
  }

  static void awaitUninterruptibly(Object condition) {
    waitOn(condition, false, FOR_EVER);
  }

  static void await(Object condition) throws InterruptedException {
    awaitFor(condition, FOR_EVER);
  }

  static boolean await(Object condition, long time, TimeUnit unit) throws InterruptedException {
    return awaitFor(condition, Math.max(unit.toNanos(time), 0));
  }

  static long awaitNanos(Object condition, long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + Math.max(nanos, 0);
    awaitFor(condition, Math.max(nanos, 0));
    long left = deadline - System.nanoTime();
    return left <= nanos ? left : Long.MIN_VALUE;
  }

  static boolean awaitUntil(Object condition, Date deadline) throws InterruptedException {
    return await(condition, deadline.getTime() - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
  }
}
