public class Exits {
  public static void main(String[] args) {
    java.util.function.IntConsumer leave = System::exit;
    leave.accept(3);
  }
}
