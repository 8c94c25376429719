package java.util.stream;

/** Only as another way to write a counted loop. */
public final class IntStream implements AutoCloseable {
  @Fixed private final long begin, end;

  private IntStream(long begin, long end) { this.begin = begin; this.end = end; }

  public static IntStream range(int begin, int end) { return new IntStream(begin, end); }
  public static IntStream rangeClosed(int first, int last) { return new IntStream(first, last + 1L); }

  @UsersLoop public void forEach(IntConsumer action) {
    Checker.notNull(action);
    for (long i = begin; i < end; i++) action.accept((int) i);
  }
}
