import org.junit.Ignore;
import org.junit.Test;

public class Mixed {
  @Test public void alone() {}

  @Ignore @Test public void ignored() {}

  @Test public void joins() throws Exception {
    Thread other = new Thread();
    other.start();
    other.join();
  }
}
