import org.openjdk.jcstress.infra.results.*;

@JCStressTest @State
@Outcome(id = "[0-9&&[^7]]", expect = ACCEPTABLE)
class Intersection {
  @Actor void run(I_Result r) { r.r1 = 7; }
}
// expect error: 4:1: error: the id "[0-9&&[^7]]" is no pattern that can be read: it has a character class within another; write \[ for a bracket
