// In a pattern, `R` is the thread's own result, `T` another thread, `K` a small number, `S` a plain
// statement, `W` one without `R`, `D` a read whose value is dropped and `P` a loop that polls, each after a
// `$`.

#include "tests/checker/explorer/generator.hpp"

#include <fmt/format.h>

#include <array>
#include <random>
#include <vector>

namespace jmm::explorer::testing {
namespace {

using Patterns = std::vector<std::string_view>;
/// Each is statements that bear on each other. One that starts with "final" is a declaration instead.
using Features = std::vector<Patterns>;

constexpr std::string_view kShared = R"(int x; int y; volatile int v;
final Object m = new Object();
final ReentrantLock lock = new ReentrantLock();
final AtomicInteger n = new AtomicInteger();
class Box { static int seed; }
class First { static int value = Box.seed + 1; static { Box.seed = 2; } }
class Ping { static int value = Pong.value + 1; }
class Pong { static int value = Ping.value + 1; }
)";

/// How many of the plain statements, from the first, only write.
constexpr std::size_t kWrites = 4;

// clang-format off
const Patterns kPlain{"x = $K;", "y = $K;", "v = $K;", "x++;", "$R += x;", "$R += 2 * y;", "$R += 4 * v;", "$R += n.getAndIncrement();"};

const Features kWaiting{
  {"synchronized (m) { $S }", "synchronized (m) { $S m.notify(); }", "synchronized (m) { x = 1; m.notifyAll(); }",
   "synchronized (m) { if (x == 0) m.wait(); $S }", "synchronized (m) { while (x == 0) m.wait(); }",
   "synchronized (m) { m.wait(1); $S }"},
  {"lock.lock(); try { $S } finally { lock.unlock(); }", "lock.lock(); $S", "lock.lock(); lock.lock(); $S lock.unlock(); $S lock.unlock();"},
  {"$T.interrupt();", "$T.interrupt(); $S", "$R += Thread.interrupted() ? 16 : 0;", "Thread.sleep(1);"},
  {"$R += First.value;", "$R += Ping.value;", "$R += Pong.value;", "Box.seed = 1;", "$R += Box.seed;"},
  {"while (v == 0) {}", "v = 1;", "while (!n.compareAndSet(0, 1)) {} $S n.set(0);", "while (x == 0) Thread.yield();"},
  {"final void up(int k) { if (k > 1) up(k - 1); v = k; }", "final int sum(int k) { return k == 0 ? 0 : 3 * sum(k - 1) + v; }",
   "up(3);", "$R += sum(2);", "for (int i = 0; i < 2; i++) $S"},
  {"final class Cell { int value; synchronized int next() { return value++; } synchronized void fail() { value = 5; throw new IllegalStateException(); } }",
   "final Cell cell = new Cell();", "$R += cell.next();", "cell.fail();", "$R += cell.value;", "synchronized (cell) { $S cell.next(); }"},
  {"$T.join();", "$T.join(1); $S", "$R += $T.isAlive() ? 0 : 32;"},
};

/// Waiting that only the explorer takes.
const Features kParking{
  {"lock.lock(); try { $S } finally { lock.unlock(); }", "if (lock.tryLock()) { $S lock.unlock(); } else { $R += 8; }",
   "lock.lock(); $S",
   "if (lock.tryLock(1, TimeUnit.MILLISECONDS)) { $S lock.unlock(); } else { $R += 8; }"},
  {"final Condition ready = lock.newCondition();", "lock.lock(); try { y = 1; ready.signal(); } finally { lock.unlock(); }",
   "lock.lock(); try { y = 2; ready.signalAll(); $S } finally { lock.unlock(); }",
   "lock.lock(); try { while (y == 0) ready.await(); $S } finally { lock.unlock(); }",
   "lock.lock(); try { while (y == 0) ready.awaitUninterruptibly(); } finally { lock.unlock(); }",
   "lock.lock(); try { if (y == 0) ready.await(1, TimeUnit.MILLISECONDS); $S } finally { lock.unlock(); }"},
  {"LockSupport.park();", "LockSupport.unpark($T);", "while (v == 0) LockSupport.park();", "v = 1; LockSupport.unpark($T);"},
  {"lock.lockInterruptibly(); $S lock.unlock();", "lock.lock(); $S", "$R += lock.isLocked() ? 8 : 0;", "$T.interrupt();",
   "lock.lock(); try { $S } finally { lock.unlock(); }"},
};

const Features kLibrary{
  {"final CountDownLatch latch = new CountDownLatch(1);", "latch.countDown();", "latch.await();",
   "$R += latch.await(1, TimeUnit.MILLISECONDS) ? 0 : 8;", "$R += latch.await(5, TimeUnit.SECONDS) ? 0 : 8;", "Thread.sleep(6000);"},
  {"final CountDownLatch both = new CountDownLatch(2);", "both.countDown();", "$S both.countDown();", "both.await();",
   "$R += (int) both.getCount();", "$T.interrupt();"},
  {"final Semaphore permits = new Semaphore(1);", "permits.acquire(); $S permits.release();", "$R += permits.tryAcquire() ? 0 : 8;",
   "$R += permits.availablePermits();"},
  {"final Semaphore units = new Semaphore(-1);", "units.release(2);", "units.release(); $S", "units.acquireUninterruptibly();",
   "units.acquire(); $S", "$R += units.tryAcquire(1, TimeUnit.MILLISECONDS) ? 0 : 8;", "$R += units.drainPermits();", "$T.interrupt();"},
  {"final Semaphore many = new Semaphore(1);", "many.acquire(2);", "many.acquire();", "many.release();",
   "$R += many.hasQueuedThreads() ? 8 : 0;"},
  {"final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(1);", "queue.put($K);", "$R += queue.take();",
   "$R += queue.offer($K) ? 0 : 8;", "$R += queue.poll(1, TimeUnit.MILLISECONDS) == null ? 8 : 0;", "$R += queue.size();"},
  {"final SynchronousQueue<Integer> slot = new SynchronousQueue<>();", "slot.put($K);", "$R += slot.poll() == null ? 8 : 0;",
   "$R += slot.offer($K) ? 0 : 8;", "$R += slot.take();"},
  {"final Phaser phaser = new Phaser(2);", "$R += phaser.arrive();", "phaser.arriveAndAwaitAdvance();", "$R += phaser.getPhase();"},
  {"final ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);", "pool.execute(() -> { $W });",
   "pool.execute(() -> { if (Thread.interrupted()) y = 3; });", "pool.shutdown();", "$R += pool.shutdownNow().size();",
   "$R += pool.getActiveCount();", "$R += pool.isTerminated() ? 8 : 0;"},
  {"final ExecutorService single = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());",
   "$R += single.submit(() -> v).get();", "single.execute(() -> { $W });", "single.shutdown();",
   "single.shutdown(); $R += single.awaitTermination(1, TimeUnit.MILLISECONDS) ? 8 : 0;",
   "{ Future<?> own = single.submit(() -> { $W }); $R += own.cancel(true) ? 8 : 0; $R += own.isDone() ? 16 : 0; }"},
  {"final ForkJoinPool forks = new ForkJoinPool(1);", "forks.execute(() -> { $W });", "$R += forks.submit(() -> v).get();", "forks.shutdown();",
   "{ Future<?> own = forks.submit(() -> { $W }); $R += own.isDone() ? 16 : 0; $S }"},
  {"final CompletableFuture<Integer> promise = new CompletableFuture<>();", "$R += promise.complete($K) ? 8 : 0;", "$R += promise.getNow(4);",
   "promise.thenRun(() -> { $W });", "$R += promise.get();"},
  {"final FutureTask<Integer> task = new FutureTask<>(() -> v);", "task.run();", "$R += task.cancel(true) ? 8 : 0;", "$R += task.get();",
   "$R += Thread.interrupted() ? 16 : 0;"},
  {"final Thread extra = new Thread(() -> { $W LockSupport.parkNanos(5_000_000_000L); $W });", "extra.start();", "extra.start(); $S",
   "extra.join();", "LockSupport.unpark(extra);", "extra.interrupt();", "$R += extra.isAlive() ? 32 : 0;"},
  {"new Thread(() -> { $W }).start();", "{ Thread own = new Thread(() -> { $W }); own.setDaemon(true); own.start(); }",
   "$R += Thread.activeCount();", "System.exit(0);", "System.out.println(v);"},
  {"final AtomicLong total = new AtomicLong();", "total.incrementAndGet();", "total.addAndGet($K);", "$R += total.get();", "v++;",
   "synchronized (m) { y++; }", "synchronized (m) { y += 2; }"},
  {"final int[] cells = new int[2];", "cells[0] = $K;", "cells[x & 1]++;", "$R += cells.clone()[1];",
   "System.arraycopy(cells, 0, cells, 1, 1);", "$R += 2 * cells[0] + cells[1];"},
  {"final AtomicReference<int[]> shown = new AtomicReference<>(new int[1]);", "{ int[] own = new int[1]; shown.set(own); own[0] = $K; }",
   "$R += shown.get()[0];", "shown.get()[0]++;"},
  {"$R += $T.getState().ordinal();", "synchronized (m) { $S }", "synchronized (m) { m.wait(1); }", "$T.join();", "$T.interrupt();"},
};

const Features kCounting{
  {"synchronized (m) { x++; }", "synchronized (m) { x += $K; y--; }", "synchronized (m) { x++; $S }", "synchronized (m) { $R += x; }",
   "for (int i = 0; i < 2; i++) synchronized (m) { y++; }", "synchronized (m) { x *= 2; }", "$S synchronized (m) {} $S"},
  {"lock.lock(); x++; lock.unlock();", "lock.lock(); y += 2; lock.unlock();", "synchronized (m) { x++; }", "$R += lock.isLocked() ? 8 : 0;",
   "if (lock.tryLock()) { y++; lock.unlock(); }", "if (lock.tryLock(1, TimeUnit.MILLISECONDS)) { y++; lock.unlock(); }"},
  {"synchronized (m) { lock.lock(); x++; lock.unlock(); }", "lock.lock(); synchronized (m) { x++; } lock.unlock();", "synchronized (m) { x++; }"},
  {"final Object other = new Object();", "synchronized (v == 0 ? m : other) { x++; }", "synchronized (other) { y++; }", "v = 1;",
   "synchronized (m) { x++; } synchronized (other) {}", "synchronized (other) {} synchronized (lock) { x++; }"},
  {"n.incrementAndGet();", "n.addAndGet($K); $S", "$S n.decrementAndGet();", "$R += n.get();", "n.set(5);", "while (n.get() < 2) {} $S",
   "synchronized (m) { n.getAndIncrement(); x++; }"},
  {"final class Sum { static Sum one; int value; synchronized void add() { value++; } void addUnder(Object guard) { synchronized (guard) { value++; } } }",
   "Sum.one = new Sum();", "{ Sum s = Sum.one; if (s != null) s.add(); }", "{ Sum s = Sum.one; if (s != null) s.addUnder(m); }",
   "Sum.one = new Sum(); Sum.one.add(); $R += Sum.one.value;"},
  {"synchronized (m) { x++; m.notify(); }", "synchronized (m) { x++; m.wait(); y++; }", "synchronized (m) { m.wait(1); y++; }",
   "synchronized (m) { y++; }", "synchronized (m) { m.notifyAll(); }"},
};

const Features kPublishing{
  {"final class Pair { final int[] cells = {1}; final int fixed; int loose; Pair() { fixed = x + 1; loose = 1; } }",
   "final class Shelf { static Pair pair; }", "Shelf.pair = new Pair();", "Shelf.pair = new Pair(); $S",
   "{ Pair p = Shelf.pair; if (p != null) $R += 8 + p.fixed + 4 * p.loose; }", "{ Pair p = Shelf.pair; if (p != null) $R += 8 + p.cells[0]; $S }"},
  {"final class Leak { static Leak early; static Leak late; final int fixed; Leak() { early = this; fixed = 1; } }", "Leak.late = new Leak();",
   "{ Leak p = Leak.early; if (p != null) $R += 8 + p.fixed; }", "{ Leak p = Leak.late; if (p != null) $R += 16 + p.fixed; }",
   "{ Leak p = Leak.late; Leak q = Leak.early; if (p != null && q != null) $R += 32 + q.fixed; }"},
  {"final long[] wide = new long[1];", "wide[0] = -1;", "wide[0] = 1L << 32;", "{ long w = wide[0]; $R += (int) (w >> 32) + 4 * (int) w; }"},
  {"x = 1; n.setRelease(1);", "y = 1; n.setOpaque(2);", "n.lazySet(1); $S", "$R += 8 * n.getAcquire(); $S", "$R += 8 * n.getOpaque(); $S",
   "while (n.getOpaque() == 0) {} $S", "$R += n.compareAndExchangeAcquire(0, 1); $S", "$S $R += n.compareAndExchangeRelease(0, 2);"},
  {"x = 1; VarHandle.fullFence(); $R += y;", "y = 1; VarHandle.fullFence(); $R += x;", "x = 1; VarHandle.releaseFence(); y = 1;",
   "$R += 2 * y; VarHandle.acquireFence(); $R += x;", "$S VarHandle.storeStoreFence(); $S", "$S VarHandle.loadLoadFence(); $S"},
  {"y = x;", "x = y;", "if (x == 1) y = 1;", "if (y == 1) x = 1; else x = 1;", "$R += x; $R += 4 * x;", "while (x == 0) {} $R += y;", "v = 1; x = 1;",
   "$R += x; $R += 4 * v;"},
  {"synchronized (m) { $S } $S", "$S synchronized (m) { $S }", "synchronized (new Object()) { $S } $S", "lock.lock(); $S lock.unlock(); $S",
   "if (x == 0) synchronized (m) { if (x == 0) { y = 1; x = 1; } } $R += y;"},
};

/// Paths that come to one state by different accesses, since what they read is dropped.
const Features kMeeting{
  {"synchronized (m) { $S } $S", "synchronized (m) { $W $S }", "synchronized (m) { y = 1; $S }", "synchronized (m) { $W } $R += 8 * y; $P"},
  {"synchronized (m) { $S } $S $P", "$S $P", "$P $S", "synchronized (m) { y = 1; $S }", "y = 1;", "lock.lock(); y = 1; $S lock.unlock();"},
  {"if (v == 0) { synchronized (m) { $D } } else { synchronized (m) { } $D }", "if (x == 0) { $D $D } else { $D }", "synchronized (m) { $W $S }",
   "if (x == 0) { synchronized (m) { $S } $S } else { $S synchronized (m) { $S } }", "v = 1;", "x = 1;"},
  {"{ int a = 0; if (v == 0) { synchronized (m) { a = y; } } else { synchronized (m) { } a = y; } $R += 8 * a; } synchronized (m) { }",
   "{ int a = 0; if (v != 0) { lock.lock(); a = y; lock.unlock(); } else { lock.lock(); lock.unlock(); a = y; } $R += 8 * a; } $S",
   "v = 1; synchronized (m) { y = 1; $S }", "v = 1; lock.lock(); y = 1; $S lock.unlock();", "v = 1; v = 0;"},
};

const Patterns kDropped{"", "{ int d = x; }", "{ int d = y; }", "{ int d = y; }", "{ int d = v; }"};
const Patterns kPolls{"while (true) { int a; synchronized (m) { a = y; } if (a != 0) break; $D }",
                      "while (true) { lock.lock(); int a = y; lock.unlock(); if (a != 0) break; $D }",
                      "while (y == 0) { $D synchronized (m) { $D } $D }", "while (y + v == 0) { $D }"};
// clang-format on

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed), threads_(pick(4) == 0 ? 3 : 2) {}

  std::string program(const Features& first, const Features& second) {
    Patterns patterns{"$S", "$S"};
    std::string text(kShared);
    for (const Features* features : {&first, &second}) {
      for (const std::string_view pattern : (*features)[pick(features->size())]) {
        if (!pattern.starts_with("final")) {
          patterns.push_back(pattern);
        } else if (text.find(pattern.substr(0, pattern.find('='))) == std::string::npos) {
          text += expand(pattern) + "\n";
        }
      }
    }
    std::string columns = "x, y";
    for (self_ = 0; self_ < threads_; ++self_) {
      text += "thread t" + std::to_string(self_) + expand(" {\n  int $R = 0;\n  try {\n");
      for (std::size_t left = 1 + pick(5 - threads_); left > 0; --left)
        text += "    " + expand(patterns[pick(patterns.size())]) + "\n";
      text += expand("  } catch (Exception e) { $R += 64; }\n}\n");
      columns += expand(", $R");
    }
    return text + "observe " + columns + ";\n";
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }

  std::string expand(std::string_view pattern) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      switch (pattern[i] == '$' ? pattern[++i] : '\0') {
        case 'R': text += "r" + std::to_string(self_); break;
        case 'T': text += "t" + std::to_string((self_ + 1 + pick(threads_ - 1)) % threads_); break;
        case 'K': text += std::to_string(1 + pick(2)); break;
        case 'S': text += expand(kPlain[pick(kPlain.size())]); break;
        case 'W': text += expand(kPlain[pick(kWrites)]); break;
        case 'D': text += kDropped[pick(kDropped.size())]; break;
        case 'P': text += expand(kPolls[pick(kPolls.size())]); break;
        default: text += pattern[i];
      }
    }
    return text;
  }

  std::mt19937 random_;
  std::size_t threads_;
  std::size_t self_ = 0;
};

}  // namespace

std::string generateWaiting(std::uint32_t seed) { return Generator(seed).program(kWaiting, kWaiting); }

std::string generateParking(std::uint32_t seed) { return Generator(seed).program(kParking, kWaiting); }

std::string generateMeeting(std::uint32_t seed) { return Generator(seed).program(kMeeting, kMeeting); }

std::string generateCounting(std::uint32_t seed) {
  return Generator(seed).program(kCounting, seed % 4 == 0 ? kWaiting : kCounting);
}

std::string generateContention(std::uint32_t seed) {
  constexpr std::array kSteps{"synchronized (m) { x = x * 2 % 7 + 1; }",
                              "if (n.incrementAndGet() == 7 && x == 3) y = 9;",
                              "synchronized (m) { x++; }",
                              "synchronized (m) { if (x == 5 + i) y++; }",
                              "n.compareAndSet(i, x);",
                              "synchronized (m) { while (n.get() == 9 && x == 6) m.wait(); }"};
  std::mt19937 random(seed);
  std::string text(kShared);
  for (int thread = 0; thread < 3; ++thread) {
    text += "thread t" + std::to_string(thread) + " { for (int i = 0; i < 4; i++) {\n";
    for (const std::size_t choices : {std::size_t{2}, kSteps.size()})
      text += std::string(kSteps.at(random() % choices)) + "\n";
    text += "} }\n";
  }
  return text + "observe x, y;\n";
}

std::string generateRing(std::uint32_t seed) {
  // In these, {0} numbers the link and its sender, {1} is the value to send, and {2} numbers the receiver.
  struct Link {
    const char* declaration;
    const char* send;
    const char* receive;
    const char* column = "";
  };
  constexpr const char* kAtomic = "final AtomicInteger f{0} = new AtomicInteger();";
  constexpr std::array kLinks{
      Link{"int f{0};", "f{0} = {1};", "r = f{0};"},
      Link{"volatile int f{0};", "f{0} = {1};", "r = f{0};"},
      Link{"long f{0};", "f{0} = -{1};", "long w = f{0}; r = (int) -(w >> 32) - 2 * (int) w;"},
      Link{"class B{0} {{ int g; final int h; B{0}(int k) {{ g = h = k; }} }} B{0} f{0};",
           "f{0} = new B{0}({1});", "B{0} b = f{0}; r = b == null ? 0 : 1 + b.g + 2 * b.h;"},
      Link{kAtomic, "f{0}.setRelease({1});", "r = f{0}.getAcquire();"},
      Link{kAtomic, "f{0}.setOpaque({1});", "r = f{0}.getOpaque();"},
      Link{kAtomic, "f{0}.setPlain({1});", "r = f{0}.get();"},
      Link{kAtomic, "s = f{0}.getAndSet({1});", "r = f{0}.getAndAdd(2);"},
      Link{kAtomic, "s = f{0}.compareAndExchangeAcquire(0, {1});",
           "r = f{0}.compareAndExchangeRelease(0, 2);"},
      Link{"int f{0};", "VarHandle.releaseFence(); f{0} = {1};", "r = f{0}; VarHandle.acquireFence();"},
      Link{"int f{0}; final Object m{0} = new Object();", "synchronized (m{0}) {{ f{0} = {1}; }}",
           "synchronized (m{0}) {{ r = f{0}; }}"},
      Link{"int f{0}; final ReentrantLock m{0} = new ReentrantLock();",
           "m{0}.lock(); f{0} = {1}; m{0}.unlock();", "m{0}.lock(); r = f{0}; m{0}.unlock();"},
      Link{"volatile int f{0};", "s = f{0};", "f{0} = 1; r = 1;"},
      Link{"volatile int f{0};", "f{0} = {1};", "f{0} = 2; r = 1;", ", f{0}"},
      Link{"int f{0};", "f{0} = {1};", "r = t{0}.isAlive() ? 0 : f{0};"},
      Link{"", "t{2}.interrupt();", "r = Thread.interrupted() ? 1 : 0;"},
      Link{"class K{0} {{ static int f; }} class J{0} {{ static int f = K{0}.f; }}",
           "K{0}.f = {1}; s = J{0}.f;", "r = J{0}.f;"},
  };
  constexpr std::array kUses{"{}", "if (r != 0) {{ {} }}", "if (r != 0) {{ {} }}", "if (r >= 0) {{ {} }}"};
  std::mt19937 random(seed);
  const std::size_t size = 2 + random() % 3;
  std::vector<Link> links;
  std::vector<const char*> values;
  for (std::size_t i = 0; i < size; ++i) {
    links.push_back(kLinks.at(random() % 2 == 0 ? 0 : random() % kLinks.size()));
    values.push_back(random() % 3 == 0 ? "r" : "1");
  }
  const auto fill = [&](const char* Link::*part, std::size_t i) {
    return fmt::format(fmt::runtime(links[i].*part), i, values[i], (i + 1) % size);
  };
  std::string text;
  std::string columns;
  for (std::size_t i = 0; i < size; ++i) {
    const char* use = kUses.at(i == 0 ? 0 : random() % kUses.size());
    text += fmt::format("{}\nthread t{} {{ int r, s = -1; {} {} }}\n", fill(&Link::declaration, i), i,
                        fill(&Link::receive, (i + size - 1) % size),
                        fmt::format(fmt::runtime(use), fill(&Link::send, i)));
    columns += fmt::format("{0}t{1}.r, t{1}.s{2}", i == 0 ? "" : ", ", i, fill(&Link::column, i));
  }
  return text + "observe " + columns + ";\n";
}

std::string generateMixedModes(std::uint32_t seed) {
  constexpr std::array kStores{"set", "set", "setRelease", "setOpaque", "setPlain"};
  constexpr std::array kLoads{"get", "get", "getAcquire", "getAcquire", "getOpaque", "getPlain"};
  constexpr std::array kUpdates{"", "Acquire", "Release"};
  constexpr std::array kFences{"full", "acquire", "release", "loadLoad", "storeStore"};
  std::mt19937 random(seed);
  const auto oneOf = [&](const auto& words) { return words.at(random() % words.size()); };
  const auto fence = [&] {
    return random() % 6 == 0 ? fmt::format("VarHandle.{}Fence(); ", oneOf(kFences)) : "";
  };
  const auto access = [&](bool mayStore, bool mayLoad) {
    const char cell = random() % 5 == 0 ? 'b' : 'a';
    const auto value = 1 + random() % 2;
    if (random() % 4 == 0) {
      const char* mode = oneOf(kUpdates);
      return fmt::format("r = 3 * r + {}.compareAndExchange{}({}, {}); ", cell, mode, random() % 3, value);
    }
    if (mayStore && (!mayLoad || random() % 2 == 0))
      return fmt::format("{}.{}({}); ", cell, oneOf(kStores), value);
    return fmt::format("r = 3 * r + {}.{}(); ", cell, oneOf(kLoads));
  };
  std::string text = "int data; final AtomicInteger a = new AtomicInteger(), b = new AtomicInteger();\n";
  std::string columns = "a.get(), b.get(), data";
  const std::size_t last = random() % 4 == 0 ? 3 : 2;
  for (std::size_t i = 0; i <= last; ++i) {
    text += fmt::format("thread t{} {{ int r = 0; {}", i, i == 0 ? "data = 1; " : "");
    for (auto left = last == 3 ? 1 : 1 + random() % 2; left > 0; --left) {
      text += fence();
      text += access(i != last, i != 0);
    }
    text += fence();
    text += i != last ? "}\n" : random() % 4 == 0 ? "data = 2; }\n" : "r = 3 * r + data; }\n";
    columns += fmt::format(", t{}.r", i);
  }
  return text + "observe " + columns + ";\n";
}

std::string generatePublishing(std::uint32_t seed) {
  return Generator(seed).program(kPublishing, seed % 4 == 0 ? kWaiting : kPublishing);
}

std::string generateLibraryUse(std::uint32_t seed) {
  return Generator(seed).program(kLibrary, seed % 2 == 0 ? kLibrary : kWaiting);
}

}  // namespace jmm::explorer::testing
