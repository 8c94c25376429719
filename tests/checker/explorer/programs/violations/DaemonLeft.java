// A daemon that waits for ever keeps nothing alive.
class DaemonLeft {
  public static void main(String[] args) throws Exception {
    Thread daemon = new Thread(() -> new Semaphore(0).acquireUninterruptibly());
    daemon.setDaemon(true);
    daemon.start();
  }
}

//= holds
//= normal: ends normally
