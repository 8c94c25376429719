public class OwnThread {
  private int done;
  public synchronized int work() throws InterruptedException {
    Thread helper = new Thread(() -> done++);
    helper.start();
    helper.join();
    return done;
  }
}

//= holds
