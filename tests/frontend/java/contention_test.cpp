// Each thread-safe class of the library, used correctly by threads that contend for it, must hold.

#include <gtest/gtest.h>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"

namespace jmm {
namespace {

/// Two threads run `work`, which must leave `n` at 2.
struct Use {
  const char* fields;
  const char* work;
};

constexpr const char* kReadWrite = "final ReadWriteLock l = new ReentrantReadWriteLock();";
constexpr const char* kLock = "final ReentrantLock l = new ReentrantLock();";
constexpr const char* kStamped = "final StampedLock l = new StampedLock();";
constexpr const char* kSemaphore = "final Semaphore s = new Semaphore(1);";
constexpr const char* kFuture =
    "final CompletableFuture<Integer> f = new CompletableFuture<>(); final Object m = new Object();";

const std::vector<Use> kUses{
    {kLock, "l.lock(); n++; l.unlock();"},
    {kLock, "l.lockInterruptibly(); n++; l.unlock();"},
    {kLock, "while (!l.tryLock()) {} n++; l.unlock();"},
    {kLock, "while (!l.tryLock(1, TimeUnit.SECONDS)) {} n++; l.unlock();"},
    {kReadWrite,
     "l.readLock().lock(); int r = n; l.readLock().unlock(); l.writeLock().lock(); n++; "
     "l.writeLock().unlock();"},
    {kReadWrite,
     "l.writeLock().lockInterruptibly(); n++; l.readLock().lock(); l.writeLock().unlock(); "
     "l.readLock().unlock();"},
    {kReadWrite,
     "while (!l.readLock().tryLock()) {} l.readLock().unlock(); while (!l.writeLock().tryLock()) {} n++; "
     "l.writeLock().unlock();"},
    {kReadWrite,
     "while (!l.readLock().tryLock(1, TimeUnit.SECONDS)) {} l.readLock().unlock();"
     "while (!l.writeLock().tryLock(1, TimeUnit.SECONDS)) {} n++; l.writeLock().unlock();"},
    {kStamped, "l.unlockRead(l.readLock()); long s = l.writeLock(); n++; l.unlockWrite(s);"},
    {kStamped, "long s; do { s = l.tryWriteLock(); } while (s == 0); n++; l.unlock(s);"},
    {kSemaphore, "s.acquire(); n++; s.release();"},
    {kSemaphore, "while (!s.tryAcquire()) {} n++; s.release();"},
    {"final BlockingQueue<Integer> q = new ArrayBlockingQueue<>(1);", "q.put(2); n = q.take();"},
    {"final BlockingQueue<Integer> q = new LinkedBlockingQueue<>(); boolean filled = q.add(1);",
     "q.take(); n++; q.put(1);"},
    {"final Queue<Integer> q = new ConcurrentLinkedQueue<>(); boolean filled = q.add(1);",
     "while (q.poll() == null) {} n++; q.offer(1);"},
    {"final Map<Integer, Integer> m = new ConcurrentHashMap<>();",
     "if (m.merge(1, 1, Integer::sum) == 2) n = 2; m.size();"},
    {"final Map<Integer, Integer> m = new Hashtable<>();", "if (m.merge(1, 1, Integer::sum) == 2) n = 2;"},
    {"final List<Integer> l = new CopyOnWriteArrayList<>();", "l.add(1); if (l.size() == 2) n = 2;"},
    {"final CountDownLatch c = new CountDownLatch(2);", "c.countDown(); c.await(); n = 2;"},
    {"final CyclicBarrier b = new CyclicBarrier(2, () -> n++);", "b.await(); b.await();"},
    {"final AtomicInteger i = new AtomicInteger();", "if (i.updateAndGet(v -> v + 1) == 2) n = 2;"},
    {"final AtomicStampedReference<String> r = new AtomicStampedReference<>(\"\", 0);",
     "int s; do { s = r.getStamp(); } while (!r.compareAndSet(\"\", \"\", s, s + 1)); if (s == 1) n = 2;"},
    {kFuture, "f.thenRun(() -> { synchronized (m) { n++; } }); f.complete(1);"},
    {"final FutureTask<Integer> f = new FutureTask<>(() -> n += 2);", "f.run(); f.get();"},
    {"final ExecutorService e = Executors.newSingleThreadExecutor();", "e.submit(() -> n++).get();"},
};

TEST(Library, CorrectUsesHoldUnderContention) {
  for (const Use& use : kUses) {
    const std::string text = std::string("int n; ") + use.fields + " void work() { " + use.work +
                             " }\nthread a { work(); }\nthread b { work(); }\nobserve n;";
    const jmm::Test test = frontend::loadJava(makeSource("use.mj", text), {}).at(0);
    const TestResult result = checker::check(test, {checker::loadModel("sc"), checker::loadModel("arm")}, {});
    for (const ModelResult& model : result.models) {
      std::vector<std::string> rows = model.gaps;
      for (const Outcome& outcome : model.outcomes) rows.push_back(outcome.text);
      EXPECT_EQ(rows, std::vector<std::string>{"n=2"}) << model.model << ": " << text;
    }
  }
}

}  // namespace
}  // namespace jmm
