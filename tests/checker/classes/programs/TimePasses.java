public class TimePasses { private long last;
 public synchronized void touch() throws Exception { Thread.sleep(5); last = System.currentTimeMillis(); }
 public synchronized long last() { return last; } }

//= incomplete
//= gap: what last() returns depends on the clock, a wide random draw or an identity hash, so it was not compared; --methods can leave it out
