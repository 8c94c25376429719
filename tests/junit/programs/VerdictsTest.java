import static jmmcheck.junit.Expect.NOT_VIOLATED;
import static jmmcheck.junit.Expect.VIOLATED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jmmcheck.junit.ModelCheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;

/** Each test's name says whether it passes. */
class VerdictsTest {
  int value;
  boolean isSet, hasRun;

  @AfterEach
  void seesTheTestsEffects() {
    assertTrue(hasRun);
  }

  void publish() throws InterruptedException {
    hasRun = true;
    Thread writer = new Thread(() -> { value = 7; isSet = true; });
    writer.start();
    if (isSet) assertEquals(7, value);
    writer.join();
  }

  void steer() throws InterruptedException {
    publish();
    if (System.nanoTime() % 7 == 8) value = 0;
  }

  @ModelCheck
  void failsUnderAllModels() throws Exception { publish(); }

  @ModelCheck(models = {"sc", "tso"})
  void passesUnderStrongModels() throws Exception { publish(); }

  @ModelCheck(expect = VIOLATED)
  void passesAsViolated() throws Exception { publish(); }

  @ModelCheck(models = "sc", expect = VIOLATED, timeout = 20)
  void failsAsItHolds() throws Exception { publish(); }

  @ModelCheck(models = "sc", options = "--fail-on-race")
  void failsOnItsRace() throws Exception { publish(); }

  @ModelCheck(models = "sc")
  void failsAsIncomplete() throws Exception { steer(); }

  @ModelCheck(models = "sc", expect = NOT_VIOLATED)
  void passesAsIncomplete() throws Exception { steer(); }

  @ModelCheck(expect = NOT_VIOLATED)
  void failsAsUnsupported() { new java.io.File("gone").delete(); }

  @ModelCheck(models = "no such model", expect = VIOLATED)
  void failsOnAWrongOption() throws Exception { publish(); }

  @ModelCheck
  void passesWithNoThread() { hasRun = true; }

  @Nested
  class Inner {
    @ModelCheck(models = "sc")
    void passesWhenNested() throws Exception { publish(); }
  }
}
