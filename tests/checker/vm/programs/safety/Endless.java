//: megabytes 64
class Recurses {
  public static void main(String[] args) { main(args); }
}

class RecursesByAHandle {
  static MethodHandle self;

  static void again() throws Throwable { self.invokeExact(); }

  public static void main(String[] args) throws Throwable {
    self = MethodHandles.lookup().findStatic(RecursesByAHandle.class, "again", MethodType.methodType(void.class));
    again();
  }
}

class Allocates {
  public static void main(String[] args) {
    for (Object[] last = null; ; ) last = new Object[] {last};
  }
}

class AllocatesAtOnce {
  public static void main(String[] args) { System.out.println(new long[100_000][100_000].length); }
}

class StartsThreads {
  public static void main(String[] args) {
    while (true) new Thread(() -> new Semaphore(0).acquireUninterruptibly()).start();
  }
}

//= test Recurses
//= violated
//= exception: StackOverflowError in main at line 3
//= gap: the stack overflows at line 3, and only one depth for that was tried
//= test RecursesByAHandle
//= violated
//= exception: StackOverflowError in main at line 9
//= gap: the stack overflows at line 9, and only one depth for that was tried
//= test Allocates
//= incomplete
//= gap: the program allocates more than the memory limit allows; raise --memory
//= test AllocatesAtOnce
//= incomplete
//= gap: the program allocates more than the memory limit allows; raise --memory
//= test StartsThreads
//= incomplete
//= gap: the program starts more than the limit of 256 threads
