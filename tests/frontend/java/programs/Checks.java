// The checks that the JVM and the JDK make. `java -ea Checks.java` passes too.

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

public class Checks {
  interface Call { void run() throws Exception; }

  static class Fields { int plain; volatile int count; volatile String text; static volatile int shared; }
  static class Heir extends Fields {}
  class Inner {}
  static class InnerHeir extends Inner { InnerHeir(Checks outer) { outer.super(); } }

  @SuppressWarnings("serial")
  static class Traced extends RuntimeException {
    boolean filled;
    @Override public Throwable fillInStackTrace() { filled = true; return this; }
  }

  static void fails(Class<?> expected, Call... calls) {
    for (int i = 0; i < calls.length; i++) {
      Class<?> thrown = null;
      try {
        calls[i].run();
      } catch (Exception e) {
        thrown = e.getClass();
      }
      if (thrown != expected) System.out.println(expected.getSimpleName() + " " + i + ": " + thrown);
    }
  }

  public static void main(String[] args) throws Exception {
    Thread idle = new Thread();
    Object gate = new Object();
    Checks nobody = null;
    fails(IllegalArgumentException.class, () -> Thread.sleep(-1), () -> Thread.sleep(0, 1000000), () -> gate.wait(-1),
        () -> gate.wait(1, -1), () -> idle.join(-1), () -> ThreadLocalRandom.current().nextInt(3, 3),
        () -> AtomicIntegerFieldUpdater.newUpdater(Fields.class, "plain"),
        () -> AtomicIntegerFieldUpdater.newUpdater(Fields.class, "shared"),
        () -> AtomicLongFieldUpdater.newUpdater(Fields.class, "count"));
    fails(RuntimeException.class, () -> AtomicIntegerFieldUpdater.newUpdater(Heir.class, "count"),
        () -> AtomicIntegerFieldUpdater.newUpdater(Stranger.class, "hidden"));
    fails(ClassCastException.class, () -> AtomicReferenceFieldUpdater.newUpdater(Fields.class, Object.class, "text"),
        () -> AtomicIntegerFieldUpdater.newUpdater(Fields.class, "count").get(null));
    fails(NullPointerException.class, () -> nobody.new Inner(), () -> new InnerHeir(null), () -> idle.setName(null),
        () -> new Thread((String) null), () -> ThreadLocal.withInitial(null),
        () -> Function.identity().andThen(null), () -> System.arraycopy(null, -1, new int[1], 0, 0),
        () -> String.join(null, "a"));
    fails(NegativeArraySizeException.class, () -> new StringBuilder(-1), () -> new BitSet(-1));
    fails(ArrayStoreException.class, () -> System.arraycopy(new int[1], 0, new long[1], 0, 0),
        () -> System.arraycopy(gate, 0, gate, 0, 0));
    fails(StringIndexOutOfBoundsException.class, () -> new StringBuilder("abc").delete(2, 1));

    Object array = new int[0], list = new ArrayList<>();
    System.out.println(array instanceof Cloneable && list instanceof Cloneable && new Traced().filled);
    idle.start();
    idle.join();
    idle.setDaemon(true);
  }
}

class Stranger { private volatile int hidden; }

// expect sc: holds: main prints "true"
