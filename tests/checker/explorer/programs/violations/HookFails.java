// Hooks also run at a normal end.
class HookFails {
  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> { assert args.length > 0; }, "hook"));
  }
}

//= violated
//= assertion: assertion failed in hook at line 4
