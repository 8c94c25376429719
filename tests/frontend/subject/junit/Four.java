import org.junit.*;
import org.junit.runner.RunWith;

public class Four extends FourBase {
  @BeforeClass public static void once() {}
  @Before public void open() {}
  @After public void close() {}
  @Override public void inherited() {}

  @Test(expected = IllegalStateException.class, timeout = 1500) public void fails() {}
  @Ignore @Test public void ignored() {}

  public static class WithRule {
    @Rule public final org.junit.rules.TestName name = new org.junit.rules.TestName();
    @Test public void named() {}
  }

  @RunWith(org.junit.runners.Parameterized.class)
  public static class WithRunner {
    @Test public void each() {}
  }
}

abstract class FourBase {
  @Before public void openBase() {}
  @After public void closeBase() {}
  @Test public void inherited() {}
}

//= junit Four.fails: once(); new Four(); #0.openBase(); #0.open(); #0.fails() throws java/lang/IllegalStateException in 1.5 s; finally #0.close(); finally #0.closeBase()
//= junit Four.ignored: skipped, since it is disabled
//= junit Four.inherited: once(); new Four(); #0.openBase(); #0.open(); #0.inherited(); finally #0.close(); finally #0.closeBase()
//= Four.WithRule.named: Four.java:13:3: error: a test that needs @Rule is not supported
//= Four.WithRunner.each: Four.java:19:3: error: a test that needs @RunWith is not supported
