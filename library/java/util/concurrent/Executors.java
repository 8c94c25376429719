package java.util.concurrent;

public class Executors {
  public static ExecutorService newFixedThreadPool(int threads) { return new ThreadPoolExecutor(ThreadPoolExecutor.checked(threads, threads, 0), -1); }
  public static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }
  public static ExecutorService newCachedThreadPool() { return new ThreadPoolExecutor(ThreadPoolExecutor.CACHED, -1); }
}
