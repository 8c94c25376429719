package jmmcheck;

/**
 * What the library cannot say in Java. Beside these it has:
 *
 * <ul>
 *   <li>Access.getAcquire(variable) and VarHandle's other access methods, on a field or an element;
 *   <li>{@code @Fixed} on a field that is set once, before anything else can see the object;
 *   <li>{@code @PerThread} on a field of which each thread has its own copy;
 *   <li>{@code @Internal} on bookkeeping that takes no part in races, traces or a round's idleness;
 *   <li>{@code @Pinned} on a class whose methods are lowered once for each object.
 * </ul>
 */
final class Checker {
  /** Whether the value is known while the program is lowered. */
  static native boolean isConstant(long value);
  static native boolean isConstant(boolean value);
  static native boolean choose();
  /** True if it likes, but progress never relies on it. */
  static native boolean spuriously();
  /** It refuses a bound that is not a small constant. */
  static native int randomBelow(int bound);

  // Bookkeeping that costs events is left out until some part of the program is seen to need it. The first of
  // each pair says so, and the second asks it of the whole program.
  static native void noteInterrupt();
  static native boolean mayInterrupt();
  static native void noteNotifyOne();
  static native boolean mayNotifyOne();
  static native void countThreads();
  static native boolean countsThreads();
  /** Every thread calls Thread.exit as it ends. */
  static native void watchEnds();

  static native void note(String subject, String remark);
  /** The search is incomplete if it gets here. */
  static native void limit(String what);
  /** The solver refuses a program that may get here. It never returns; `throw` says so. */
  static native Error unsupported(String what);
  /** The longest time-out that may pass at any moment. */
  static native long stallNanos();

  /** Being stuck in the enclosing loop is a deadlock. */
  static native void block();
  /** The enclosing loops' rounds must not be left out, and cannot repeat for ever. */
  static native void markRound(boolean kept, boolean finite);
  static native void sleep();

  /** The key stands for this one run of the thread. */
  static native void start(Object key, Thread thread, String name, boolean daemon);
  static native void join(Object key);
  static native void exit(int status);
  static native Thread currentThread();
  static native Thread threadBlock(int position);
  static native boolean isDaemon();

  static native void lock(Object monitor);
  /** The locks of java.util.concurrent are released by a volatile write, and a monitor is not. */
  static native void unlock(Object monitor, boolean isVolatile);
  static native boolean holdsLock(Object monitor);
  /** Whether a synchronized block anywhere in the program may take the monitor of this one object. */
  static native boolean isLocked(Object monitor);
  /** Brackets a release of the monitor after which the thread may take it again. */
  static native void letGo(Object monitor);
  static native void tookAgain(Object monitor);
  /** An object's wait set has a bit for each thread. */
  static native long waiterBit();
  static native long waiters(Object set);
  static native void setWaiters(Object set, long bits);
  static native long pickWaiter(long bits);

  /** Null if there is no such field or array class. */
  static native VarHandle fieldHandle(Object owner, String name, Object type, boolean isStatic);
  static native VarHandle arrayHandle(Object arrayClass);
  /** The sum of those constants of Updaters that hold of the field, as the user's code that called sees it. */
  static native int fieldTraits(Object owner, String name);
  /** Throws NullPointerException for null. */
  static native <T> T notNull(T object);
  static native Object newArrayLike(Object array, int length);
  static native int sameBits(float value);
  static native float sameBits(int value);
  static native long sameBits(double value);
  static native double sameBits(long value);
  static native double squareRoot(double value);
  static native String format(String pattern, Object[] arguments);
  static native void print(Object text);
}
