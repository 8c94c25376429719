import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

class Patterns {
  sealed interface Shape permits Circle, Pair, Dot {}

  record Circle(int radius) implements Shape {}

  record Pair(Shape left, Shape right) implements Shape {}

  enum Dot implements Shape { SMALL, LARGE }

  static String describe(Shape shape) {
    return switch (shape) {
      case null -> "none";
      case Circle(int radius) when radius > 1 -> "wide";
      case Circle circle -> "narrow";
      case Pair(Circle left, Shape right) -> "circle and " + describe(right);
      case Pair pair -> "pair";
      case Dot.SMALL -> "small";
      case Dot.LARGE -> "large";
    };
  }

  public static void main(String[] args) {
    for (Shape shape : Arrays.asList(null, new Circle(2), new Pair(new Circle(1), Dot.LARGE), new Pair(Dot.SMALL, null)))
      System.out.println(describe(shape));
    for (Dot dot : Dot.values()) System.out.println(switch (dot) { case SMALL -> 1; case Dot other -> other; });
    for (Character c : List.of('a', 'b')) System.out.println(switch (c) { case 'a' -> 1; case Character other -> 2; });
    for (Object o : List.of("s", new int[1], 2L))
      System.out.println(switch (o) { case String s -> s; case int[] a -> a.length; default -> "other"; });
    System.out.println(new LinkedHashSet<>(List.of(1, 2)).reversed());
  }
}

class VirtualThreads {
  public static void main(String[] args) throws Exception {
    ThreadLocal<String> local = ThreadLocal.withInitial(() -> "initial");
    String[] seen = new String[1];
    Thread thread = Thread.ofVirtual().name("virtual-", 0).unstarted(() -> {
      Thread.yield();
      while (!Thread.interrupted()) LockSupport.park();
      seen[0] = Thread.currentThread().getName() + Thread.currentThread().isVirtual() + local.get();
    });
    System.out.println(thread.getState() + " " + thread.isDaemon() + " " + thread.getThreadGroup().getName());
    thread.start();
    System.out.println(thread.join(Duration.ofMillis(1)) + " " + thread.isAlive() + " " + Thread.activeCount());
    thread.interrupt();
    thread.join();
    System.out.println(seen[0] + " " + thread.getState());
  }
}

class VirtualPool {
  public static void main(String[] args) throws Exception {
    Future<String> future;
    try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
      future = pool.submit(() -> {
        Thread.sleep(Duration.ofMillis(1));
        return "slept";
      });
      pool.submit(() -> {});
    }
    System.out.println(future.state() + " " + future.resultNow());
  }
}
