// A status other than 0 is a violation, and the hooks run first.
class ExitStatus {
  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook"), "hook"));
    System.exit(3);
  }
}

//= violated
//= exit: exit status 3 in main at line 5; hook prints "hook"
