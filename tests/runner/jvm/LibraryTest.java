import org.junit.*;

public class LibraryTest {
  @After public void close() { System.out.println("closed"); }

  @Test public void fails() {
    Assert.assertEquals(1, 2);
  }

  @Test(expected = RuntimeException.class) public void throwsAsExpected() { throw new IllegalStateException(); }
  @Test public void assumes() { Assume.assumeTrue(false); }
}
