import org.openjdk.jcstress.infra.results.*;

@JCStressTest @State
@Outcome(id = "\\Q7\\E|\\p{Alpha}++", expect = FORBIDDEN)
@Outcome(expect = ACCEPTABLE)
class Quoted {
  @Actor void run(I_Result r) { r.r1 = 7; }
}
// expect sc: violated: 7
