import org.openjdk.jcstress.infra.results.*;

@JCStressTest @State
@Outcome(expect = ACCEPTABLE)
@Outcome(id = {"0", ""}, expect = FORBIDDEN)
class LastDefault {
  @Actor void run(I_Result r) { r.r1 = 7; }
}
// expect sc: violated: 7
