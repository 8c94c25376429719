package java.util.concurrent;

public class Executors {
  public static ExecutorService newFixedThreadPool(int threads) { return new ThreadPoolExecutor(threads, -1); }
  public static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }
  public static ExecutorService newCachedThreadPool() { return new ThreadPoolExecutor(ThreadPoolExecutor.CACHED, -1); }
}
