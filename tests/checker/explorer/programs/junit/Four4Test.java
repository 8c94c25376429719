import org.junit.*;

public class Four4Test {
  @Test public void assumes() { Assume.assumeTrue(false); Assert.fail(); }

  @Test(expected = IllegalStateException.class) public void expects() { throw new IllegalStateException(); }

  @Test(expected = IllegalStateException.class) public void expectsInVain() {}

  @Test public void fails() { Assert.assertEquals("a", "b"); }

  @After public void tearDown() { System.out.println("tear-down"); }
}

//= test Four4Test.assumes
//= holds
//= normal: main prints "tear-down"
//= test Four4Test.expects
//= holds
//= normal: main prints "tear-down"
//= test Four4Test.expectsInVain
//= violated
//= assertion: assertion failed in main at line 8
//= test Four4Test.fails
//= violated
//= assertion: assertion failed in main at line 10
