// The worker keeps the JVM alive.
class PoolLeftOpen {
  public static void main(String[] args) throws Exception {
    Executors.newFixedThreadPool(1).submit(() -> {}).get();
  }
}

//= violated
//= deadlock: deadlock: pool-1-thread-1 waits for ever at line 4
