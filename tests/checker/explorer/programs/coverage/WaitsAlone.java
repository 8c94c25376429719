// A random schedule has no step to take, and only a spurious wake-up leads to the long search.
class WaitsAlone {
  static final Object lock = new Object();
  static Integer count = 0;

  public static void main(String[] args) throws InterruptedException {
    synchronized (lock) {
      lock.wait();
    }
    for (int i = 0; i < 100_000; i++) count++;
  }
}

//= violated
//= normal: ends normally
//= deadlock: deadlock: main waits for ever at line 8
