import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class Assertions5Test {
  volatile int n;

  @Test void fails() throws Exception {
    Thread other = new Thread(() -> n = 1);
    other.start();
    assertEquals(1, n, () -> "too soon");
  }

  @Test void passes() {
    assertAll(() -> assertThrows(ArithmeticException.class, () -> n /= n), () -> assertArrayEquals(new int[1], new int[] {n}));
    assertIterableEquals(List.of(1), Set.of(1));
    assertEquals(1, assertTimeoutPreemptively(java.time.Duration.ofSeconds(5), () -> 1));
  }
}

//= test Assertions5Test.fails
//= violated
//= normal: ends normally
//= assertion: assertion failed in main at line 11
//= test Assertions5Test.passes
//= holds
//= normal: ends normally
