package java.util.concurrent.atomic;

public class AtomicStampedReference<V> {
  private volatile Pair<V> pair;

  public AtomicStampedReference(V reference, int stamp) { pair = new Pair<>(reference, stamp); }

  public V getReference() { return pair.reference; }
  public int getStamp() { return pair.stamp; }

  public void set(V reference, int stamp) {
    Pair<V> now = pair;
    if (now.reference != reference || now.stamp != stamp) pair = new Pair<>(reference, stamp);
  }

  public V get(int[] stampHolder) {
    Pair<V> now = pair;
    stampHolder[0] = now.stamp;
    return now.reference;
  }

  public boolean compareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
    Pair<V> now = pair;
    return now.reference == expected && now.stamp == expectedStamp && replace(now, next, nextStamp);
  }

  public boolean attemptStamp(V expected, int nextStamp) {
    Pair<V> now = pair;
    return now.reference == expected && replace(now, expected, nextStamp);
  }

  private boolean replace(Pair<V> now, V reference, int stamp) {
    if (now.reference == reference && now.stamp == stamp) return true;
    return Access.compareAndSet(pair, now, new Pair<>(reference, stamp));
  }

  private static final class Pair<V> {
    @Fixed final V reference;
    @Fixed final int stamp;

    Pair(V reference, int stamp) { this.reference = reference; this.stamp = stamp; }
  }
}
