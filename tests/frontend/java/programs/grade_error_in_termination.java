@JCStressTest(Mode.Termination) @State
@Outcome(id = {"TERMINATED", "ERROR"}, expect = ACCEPTABLE)
class MayThrow {
  volatile Object lock = new Object();

  @Actor void use() { lock.toString(); }
  @Signal void clear() { lock = null; }
}
// expect sc: holds: ERROR | TERMINATED
