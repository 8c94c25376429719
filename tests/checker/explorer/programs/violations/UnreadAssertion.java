// A future swallows the error, and no one reads it.
class UnreadAssertion {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    pool.submit(() -> { assert args.length > 0; });
    pool.shutdown();
  }
}

//= violated
//= assertion: assertion failed unnoticed in pool-1-thread-1 at line 5
