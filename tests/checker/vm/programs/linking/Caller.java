// The test changes the class files. The callee's name is as long as jmmcheck/vm/Vm.
class Caller {
  public static void main(String[] args) {
    CalleeOfCaller.stop();
  }
}

class CalleeOfCaller {
  static void stop() {}
}
