// The program sees the stored error and deals with it.
class ReadAssertion {
  public static void main(String[] args) throws Exception {
    FutureTask<Object> task = new FutureTask<>(() -> { throw new AssertionError(); });
    new Thread(task).start();
    try {
      task.get();
    } catch (ExecutionException e) {
      System.out.println(e.getCause());
    }
  }
}

//= holds
//= normal: main prints "java.lang.AssertionError"
