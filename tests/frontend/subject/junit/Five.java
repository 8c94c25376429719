import java.lang.annotation.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.*;

@Timeout(3)
class Five extends FiveBase implements Contract {
  @Retention(RetentionPolicy.RUNTIME) @Test @interface Quick {}

  @BeforeAll static void once() {}
  @BeforeEach void open() {}
  @AfterEach void close() {}
  @Override void overridden() {}

  @Quick @Timeout(value = 50, unit = TimeUnit.MILLISECONDS) void composed() {}
  @Disabled @Test void disabled() {}
  @Test void resolved(TestInfo info) {}
  @ExtendWith(Extension.class) @Test void extended() {}

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class Inner {
    @BeforeAll void prepare() {}
    @AfterEach void tidy() {}
    @RepeatedTest(5) void repeated() {}
  }
}

abstract class FiveBase {
  @BeforeEach void openBase() {}
  @Test void overridden() {}
}

interface Contract {
  @Test default void promised() {}
}

//= junit Five.composed: once(); new Five(); #0.openBase(); #0.open(); #0.composed() in 0.05 s; finally #0.close()
//= junit Five.disabled: skipped, since it is disabled
//= Five.resolved: Five.java:16:3: error: a parameter that JUnit must resolve is not supported
//= Five.extended: Five.java:17:3: error: a test that needs @ExtendWith is not supported
//= junit Five.promised: once(); new Five(); #0.openBase(); #0.open(); #0.promised() in 3 s; finally #0.close()
//= junit Five.Inner.repeated: once(); new Five(); new Five$Inner(#0); #1.prepare(); #0.openBase(); #0.open(); #1.repeated() in 3 s; finally #1.tidy(); finally #0.close()
