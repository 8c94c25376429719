public class Handled {
  public static void main(String[] args) {
    Thread.setDefaultUncaughtExceptionHandler((who, thrown) -> System.out.println("handled"));
    throw new IllegalStateException();
  }
}
