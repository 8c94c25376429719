@JCStressTest(Mode.Termination) @State
@Outcome(id = "ERROR", expect = ACCEPTABLE)
public class Interrupted {
  @Actor public void sleep() throws InterruptedException { Thread.sleep(60_000); }
  @Signal public void wake(Thread actor) { actor.interrupt(); }
}
