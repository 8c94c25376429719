import java.util.concurrent.Exchanger;

// The solver has no Exchanger.
public class Handover {
  static int count;

  static void add() { count++; }

  public static void main(String[] args) throws Exception {
    Exchanger<String> unused = new Exchanger<>();
    Thread other = new Thread(Handover::add);
    other.start();
    add();
    other.join();
    System.out.println(System.getProperty("greeting") + " " + Runtime.getRuntime().availableProcessors());
    assert count == 2;
  }
}
