// A failed assumption ends the test quietly, and the tear-down still runs.
import org.junit.jupiter.api.*;

class Assumed5Test {
  @BeforeEach void setUp() { Assumptions.assumeTrue(false); }

  @Test void skipped() { Assertions.fail(); }

  @AfterEach void tearDown() { System.out.println("tear-down"); }

  @AfterAll static void last() { System.out.println("last"); }
}

//= holds
//= normal: main prints "tear-down" "last"
