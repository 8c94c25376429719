// An ordinary program. An outcome is what it prints. Sleeping orders nothing, so main can miss
// the worker's result; replace the sleep by worker.join() and only 42 is left.
public class Handoff {
  static int result;

  public static void main(String[] args) throws InterruptedException {
    Thread worker = new Thread(() -> result = 42);
    worker.start();
    Thread.sleep(100);
    System.out.println("result " + result);
  }
}
