import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

class ThreadLife {
  public static void main(String[] args) throws Exception {
    ThreadGroup group = new ThreadGroup("group");
    InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
    inherited.set("parent's");
    CountDownLatch go = new CountDownLatch(1);
    String[] seen = new String[2];
    Thread thread = new Thread(group, () -> {
      seen[0] = inherited.get();
      try {
        go.await();
      } catch (InterruptedException e) {
        throw new IllegalStateException("interrupted");
      }
    }, "worker");
    thread.setUncaughtExceptionHandler((who, thrown) -> seen[1] = who.getName() + thrown);
    thread.setPriority(3);
    Show.all(thread.getState(), thread.isAlive(), thread.isDaemon(), thread.getPriority(), group.activeCount());
    thread.start();
    Show.action(thread::start);
    Show.action(() -> thread.setDaemon(true));
    while (thread.getState() != Thread.State.WAITING) Thread.yield();
    Show.all(group.activeCount(), group.enumerate(new Thread[2]), group.getParent().getName(), Thread.currentThread().getName());
    group.interrupt();
    thread.join();
    Show.all(seen, thread.getState(), thread.getThreadGroup(), group.activeCount());
    Thread.currentThread().interrupt();
    Show.message(() -> Thread.sleep(1, 1));
    Show.message(() -> Thread.sleep(-1));
    Show.all(Thread.interrupted(), Thread.holdsLock(group));
  }
}

class FixedPool {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Future<Object> failing = pool.submit(() -> { throw new IllegalStateException(); });
    for (Future<Integer> one : pool.invokeAll(List.<Callable<Integer>>of(() -> 1, () -> 2))) Show.all(one.get());
    Show.value(failing::get);
    Show.all(pool.invokeAny(List.<Callable<Integer>>of(() -> 3)));
    pool.shutdown();
    Show.action(() -> pool.execute(() -> {}));
    Show.all(pool.awaitTermination(1, TimeUnit.MINUTES));
  }
}

class SingleAndCachedPools {
  public static void main(String[] args) throws Exception {
    for (ExecutorService pool : List.of(Executors.newSingleThreadExecutor(), Executors.newCachedThreadPool())) {
      CompletionService<String> service = new ExecutorCompletionService<>(pool);
      service.submit(() -> "result");
      Show.all(service.take().get(), pool.shutdownNow());
    }
  }
}

class Schedules {
  public static void main(String[] args) throws Exception {
    ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
    CountDownLatch ticks = new CountDownLatch(2);
    Future<?> periodic = pool.scheduleAtFixedRate(ticks::countDown, 1, 1, TimeUnit.MILLISECONDS);
    ticks.await();
    Show.all(periodic.cancel(false), pool.schedule(() -> "later", 5, TimeUnit.MILLISECONDS).get());
    pool.shutdown();
  }
}

class Timers {
  public static void main(String[] args) throws Exception {
    Timer timer = new Timer();
    Semaphore ran = new Semaphore(0);
    timer.schedule(new TimerTask() { @Override public void run() { ran.release(); } }, 2, 2);
    ran.acquire(2);
    timer.cancel();
    Show.all("ran");
  }
}

class Futures {
  public static void main(String[] args) throws Exception {
    Show.all(CompletableFuture.supplyAsync(() -> 2).thenCombine(CompletableFuture.supplyAsync(() -> 3), Integer::sum).join());
    Show.value(CompletableFuture.runAsync(() -> { throw new IllegalStateException(); })::join);
    Show.value(new CompletableFuture<>().orTimeout(1, TimeUnit.MILLISECONDS)::get);
    Show.value(() -> new CompletableFuture<>().get(1, TimeUnit.MILLISECONDS));
  }
}

class ForkJoin {
  static class Sum extends RecursiveTask<Integer> {
    private static final long serialVersionUID = 1;
    final int n;

    Sum(int n) { this.n = n; }

    @Override protected Integer compute() {
      if (n < 0) throw new IllegalStateException();
      if (n < 2) return n;
      ForkJoinTask<Integer> left = new Sum(n - 1).fork();
      return new Sum(n - 2).compute() + left.join();
    }
  }

  public static void main(String[] args) throws Exception {
    ForkJoinPool pool = new ForkJoinPool(2);
    Show.all(pool.invoke(new Sum(4)));
    Show.all(pool.submit(new Sum(-1)).isCancelled());
    pool.shutdown();
    Show.all(pool.awaitTermination(1, TimeUnit.MINUTES));
  }
}

class ParallelStreams {
  public static void main(String[] args) {
    Show.all(IntStream.range(0, 6).parallel().map(i -> i * i).sum(), Stream.of(3, 1, 2).parallel().sorted().toList());
  }
}

class Synchronisers {
  public static void main(String[] args) throws Exception {
    CyclicBarrier barrier = new CyclicBarrier(2);
    Phaser phaser = new Phaser(2);
    Exchanger<String> exchanger = new Exchanger<>();
    FutureTask<String> other = new FutureTask<>(() -> {
      barrier.await();
      phaser.arriveAndDeregister();
      return exchanger.exchange("theirs");
    });
    new Thread(other).start();
    barrier.await();
    Show.all(phaser.arriveAndAwaitAdvance(), exchanger.exchange("mine"), other.get());
  }
}

class Queues {
  public static void main(String[] args) throws Exception {
    List<BlockingQueue<Integer>> queues = List.of(new ArrayBlockingQueue<>(1, true), new LinkedBlockingQueue<>(),
        new LinkedBlockingDeque<>(), new PriorityBlockingQueue<>(), new LinkedTransferQueue<>(), new SynchronousQueue<>());
    new Thread(new FutureTask<>(() -> {
      for (BlockingQueue<Integer> queue : queues) queue.put(1);
      return null;
    })).start();
    for (BlockingQueue<Integer> queue : queues) Show.all(queue.take(), queue.poll(1, TimeUnit.MILLISECONDS));
  }
}

class ConcurrentContainers {
  public static void main(String[] args) throws Exception {
    List<Collection<Integer>> all = List.of(ConcurrentHashMap.newKeySet(), new ConcurrentSkipListSet<>(),
        new ConcurrentLinkedDeque<>(), new CopyOnWriteArraySet<>());
    LongAdder adder = new LongAdder();
    DoubleAccumulator most = new DoubleAccumulator(Math::max, 0);
    AtomicStampedReference<String> stamped = new AtomicStampedReference<>("a", 0);
    Runnable work = () -> {
      all.forEach(one -> one.add(1));
      adder.increment();
      most.accumulate(2);
      stamped.compareAndSet("a", "b", 0, 1);
    };
    Thread other = new Thread(work);
    other.start();
    work.run();
    other.join();
    Show.all(all, adder, most, stamped.getReference());
  }
}

class OtherLocks {
  static int count;

  public static void main(String[] args) throws Exception {
    List<Lock> locks = List.of(new ReentrantLock(true), new ReentrantReadWriteLock().writeLock(), new StampedLock().asWriteLock());
    for (Lock lock : locks) {
      Runnable work = () -> {
        lock.lock();
        count++;
        lock.unlock();
      };
      Thread other = new Thread(work);
      other.start();
      work.run();
      other.join();
      Show.action(lock::unlock);
    }
    Show.all(count);
  }
}

class Flows {
  public static void main(String[] args) throws Exception {
    List<Integer> seen = new ArrayList<>();
    SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>();
    CompletableFuture<Void> done = publisher.consume(seen::add);
    publisher.submit(1);
    publisher.submit(2);
    publisher.close();
    done.get();
    Show.all(seen);
  }
}

class Cleaners {
  public static void main(String[] args) {
    Object held = new Object();
    java.lang.ref.Cleaner.create().register(held, () -> Show.all("cleaned")).clean();
    java.lang.ref.ReferenceQueue<Object> queue = new java.lang.ref.ReferenceQueue<>();
    java.lang.ref.WeakReference<Object> weak = new java.lang.ref.WeakReference<>(held, queue);
    Show.all(weak.get() == held, weak.enqueue(), queue.poll() == weak, weak.get(), new java.lang.ref.SoftReference<>("a").get());
  }
}

class Pipes {
  public static void main(String[] args) throws Exception {
    java.io.PipedWriter out = new java.io.PipedWriter();
    java.io.BufferedReader in = new java.io.BufferedReader(new java.io.PipedReader(out));
    new Thread(() -> {
      try (java.io.PrintWriter writer = new java.io.PrintWriter(out)) {
        writer.print("a");
      }
    }).start();
    Show.all(in.readLine());
  }
}
