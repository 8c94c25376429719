// The order is the one that JUnit's console launcher shows.
import org.junit.jupiter.api.*;

class Order implements Left, Right {
  @BeforeEach void zeta() {}
  @BeforeEach void alphabetical() {}
  @BeforeEach void mid() {}
  @Test void run() {}
}

interface Left {
  @BeforeEach default void openLeft() {}
  @AfterEach default void closeLeft() {}
}

interface Right {
  @BeforeEach default void openRight() {}
  @AfterEach default void closeRight() {}
}

//= junit Order.run: new Order(); #0.openLeft(); #0.openRight(); #0.mid(); #0.zeta(); #0.alphabetical(); #0.run(); finally #0.closeLeft(); finally #0.closeRight()
