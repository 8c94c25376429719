// The first state leaves no memory for random schedules, so the long search has to do without them.
//: megabytes 200
import java.util.concurrent.atomic.AtomicInteger;

class LargeAtStart {
  static final long[] table = new long[4_000_000];
  static final AtomicInteger count = new AtomicInteger();

  public static void main(String[] args) throws InterruptedException {
    Thread other = new Thread(() -> { for (int i = 0; i < 30_000; i++) count.incrementAndGet(); });
    other.start();
    count.incrementAndGet();
    other.join();
    assert count.get() == 30_001;
  }
}

//= holds
//= normal: ends normally
