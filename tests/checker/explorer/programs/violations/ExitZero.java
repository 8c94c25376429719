// With 0 the program just ends, wherever its other threads are.
class ExitZero {
  public static void main(String[] args) throws Exception {
    new Thread(() -> {
      System.out.println("started");
      new Semaphore(0).acquireUninterruptibly();
    }, "waiter").start();
    System.exit(0);
  }
}

//= holds
//= normal: ends normally
//= normal: waiter prints "started"
