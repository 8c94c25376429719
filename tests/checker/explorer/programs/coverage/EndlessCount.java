// The states never repeat, so the search cannot end.
//: megabytes 32
class EndlessCount {
  static volatile long count;

  public static void main(String[] args) throws Exception {
    new Thread(() -> { while (true) assert ++count > 0; }).start();
  }
}

//= incomplete
//= gap: one execution is too long for the memory limit; raise --memory
