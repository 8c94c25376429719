package java.util.concurrent.atomic;

public class AtomicMarkableReference<V> {
  private volatile Pair<V> pair;

  public AtomicMarkableReference(V reference, boolean mark) { pair = new Pair<>(reference, mark); }

  public V getReference() { return pair.reference; }
  public boolean isMarked() { return pair.mark; }

  public void set(V reference, boolean mark) {
    Pair<V> now = pair;
    if (now.reference != reference || now.mark != mark) pair = new Pair<>(reference, mark);
  }

  public V get(boolean[] markHolder) {
    Pair<V> now = pair;
    markHolder[0] = now.mark;
    return now.reference;
  }

  public boolean compareAndSet(V expected, V next, boolean expectedMark, boolean nextMark) {
    Pair<V> now = pair;
    return now.reference == expected && now.mark == expectedMark && replace(now, next, nextMark);
  }

  public boolean attemptMark(V expected, boolean nextMark) {
    Pair<V> now = pair;
    return now.reference == expected && replace(now, expected, nextMark);
  }

  private boolean replace(Pair<V> now, V reference, boolean mark) {
    if (now.reference == reference && now.mark == mark) return true;
    return Access.compareAndSet(pair, now, new Pair<>(reference, mark));
  }

  private static final class Pair<V> {
    @Fixed final V reference;
    @Fixed final boolean mark;

    Pair(V reference, boolean mark) { this.reference = reference; this.mark = mark; }
  }
}
