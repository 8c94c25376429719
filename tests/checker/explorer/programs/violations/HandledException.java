// The user's handler receives the exception.
class HandledException {
  public static void main(String[] args) throws Exception {
    Thread thread = new Thread(() -> { throw new IllegalStateException(); }, "worker");
    thread.setUncaughtExceptionHandler((who, thrown) -> System.out.println("handled"));
    thread.start();
  }
}

//= holds
//= normal: worker prints "handled"
