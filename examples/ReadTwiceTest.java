// A jcstress test; no jcstress jar is needed. Processors never let a second read of one variable
// go back in time, but Java does unless the field is volatile.
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.II_Result;

@JCStressTest
@Outcome(id = {"0, 0", "0, 1", "1, 1"}, expect = ACCEPTABLE, desc = "Time goes forward.")
@Outcome(id = "1, 0", expect = FORBIDDEN, desc = "The second read is older than the first.")
@State
public class ReadTwiceTest {
  int version;

  @Actor
  public void writer() {
    version = 1;
  }

  @Actor
  public void reader(II_Result r) {
    r.r1 = version;
    r.r2 = version;
  }
}
