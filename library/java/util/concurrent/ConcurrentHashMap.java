package java.util.concurrent;

/** As in the JDK, a read takes no lock and an update locks one bucket. */
public class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {
  /** Each bucket starts with a node that holds no entry. */
  @Fixed private final Node<K, V>[] buckets = new Node[16];
  /** It changes after the bucket, so it may lag behind what get finds. */
  private volatile int count;

  public ConcurrentHashMap() { for (int i = 0; i < buckets.length; i++) buckets[i] = new Node<>(null); }
  public ConcurrentHashMap(int capacity) { this(); Arguments.capacity(capacity, null); }
  public ConcurrentHashMap(Map<? extends K, ? extends V> others) { this(); putAll(others); }

  public static <K> Set<K> newKeySet() { return new KeySet<K>(new ConcurrentHashMap<>()); }
  public boolean containsKey(Object key) { return get(key) != null; }
  public boolean containsValue(Object value) { return super.containsValue(Checker.notNull(value)); }
  public long mappingCount() { return size(); }
  public V put(K key, V value) { Checker.notNull(value); return exchange(key, old -> value); }
  public V putIfAbsent(K key, V value) { Checker.notNull(value); return exchange(key, old -> old != null ? old : value); }
  public V replace(K key, V value) { Checker.notNull(value); return exchange(key, old -> old != null ? value : null); }
  public V remove(Object key) { return exchange((K) key, old -> null); }

  public V get(Object key) {
    Node<K, V> node = bucketOf(key).next;
    while (node != null && !node.has(key)) node = node.next;
    return node == null ? null : node.value;
  }

  public V getOrDefault(Object key, V otherwise) {
    V value = get(key);
    return value != null ? value : otherwise;
  }

  public int size() {
    Checker.need("map size");
    return Math.max(0, count);
  }

  public boolean remove(Object key, Object expected) {
    Checker.notNull(key);
    return expected != null && expected.equals(exchange((K) key, old -> expected.equals(old) ? null : old));
  }

  public boolean replace(K key, V expected, V value) {
    Checker.notNull(expected);
    Checker.notNull(value);
    return expected.equals(exchange(key, old -> expected.equals(old) ? value : old));
  }

  public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
    Checker.notNull(make);
    return update(key, old -> old != null ? old : make.apply(key), false);
  }

  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Checker.notNull(change);
    return update(key, old -> old == null ? null : change.apply(key, old), false);
  }

  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    return update(key, old -> change.apply(key, old), false);
  }

  public Set<Entry<K, V>> entrySet() {
    return new EntrySet<K, V>(this) {
      void collect(List<Entry<K, V>> entries) {
        for (Node<K, V> bucket : buckets) for (Node<K, V> node = bucket.next; node != null; node = node.next) entries.add(node);
      }
    };
  }

  private Node<K, V> bucketOf(Object key) { return buckets[MapEntry.spread(Objects.requireNonNull(key)) & 15]; }
  private V exchange(K key, UnaryOperator<V> change) { return update(key, change, true); }

  /** Null stands for no entry, both ways. */
  private V update(K key, UnaryOperator<V> change, boolean givesOld) {
    Node<K, V> last = bucketOf(key);
    V old, value;
    synchronized (last) {
      Node<K, V> node = last.next;
      for (; node != null && !node.has(key); node = node.next) last = node;
      old = node == null ? null : node.value;
      value = change.apply(old);
      if (value == null) {
        if (node != null) last.next = node.next;
      } else if (node != null) {
        node.value = value;
      } else {
        node = new Node<>(key);
        node.value = value;
        last.next = node;
      }
    }
    if (Checker.isNeeded("map size") && (old == null) != (value == null)) Access.getAndAdd(count, old == null ? 1 : -1);
    return givesOld ? old : value;
  }

  private static final class Node<K, V> extends MapEntry<K, V> {
    volatile V value;
    volatile Node<K, V> next;

    Node(K key) { super(key); }

    public V getValue() { return value; }
    public V setValue(V other) { V old = value; value = Objects.requireNonNull(other); return old; }
  }
}
