import static org.openjdk.jcstress.annotations.Expect.*;

import org.openjdk.jcstress.infra.results.*;

@JCStressTest
@JCStressMeta(Graded.Meta.class)
@Outcome(id = "1, " + Graded.NONE, expect = ACCEPTABLE)
public class Graded extends GradedBase {
  static final String NONE = "null";

  @State public static class Cell { int x; }
  @Outcome(expect = Expect.ACCEPTABLE_INTERESTING) static class Meta {}

  @Actor public void write(Cell cell) { cell.x = 1; }
  @Arbiter public void read(IL_Result r, Cell cell) { r.r1 = cell.x; }

  @JCStressTest(Mode.Termination)
  @Outcome(id = "TERMINATED", expect = ACCEPTABLE)
  public static class Stops {
    @Signal void wake(Thread actor) { actor.interrupt(); }
    @Actor void sleep() {}
  }

  @JCStressTest
  @Outcome(id = "[1, 2", expect = ACCEPTABLE)
  public static class BadId {
    @Actor void run(I_Result r) {}
  }

  @JCStressTest
  public static class NoResult {
    @Actor void run() {}
  }
}

@Outcome(id = {"2, .*", "3, .*"}, expect = ACCEPTABLE)
@Outcome(id = "4, .*", expect = FORBIDDEN)
class GradedBase {
  @Actor public void notRun(IL_Result r) {}
}

//= jcstress Graded: new Graded(); new Graded$Cell(); new org/openjdk/jcstress/infra/results/IL_Result(); write: #0.write(#1); then #0.read(#2, #1); [r1]; [r2]; [""] ACCEPTABLE_INTERESTING; ["2, .*", "3, .*"] ACCEPTABLE; ["4, .*"] FORBIDDEN; ["1, null"] ACCEPTABLE
//= termination Graded.Stops: new Graded$Stops(); sleep: #0.sleep(); wake: #0.wake(thread); ["TERMINATED"] ACCEPTABLE
//= Graded.BadId: Graded.java:26:3: error: the id "[1, 2" is no pattern that can be read: missing terminating ] for character class
//= Graded.NoResult: Graded.java:31:3: error: no @Actor or @Arbiter of this test takes a result object
