package java.util;

/** The table grows only while its size is a constant, which changes nothing but the order of iteration. */
public class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable {
  private Node<K, V>[] table = new Node[16];
  private int size, modCount;
  @Fixed private final Overlaps overlaps = new Overlaps();
  /** Up to this size the JDK has the same 16 buckets, each a list. */
  @Fixed private final int room;
  /** The JDK makes its table in the first put. */
  @Internal private boolean allocated;

  public HashMap() { room = 8; }
  public HashMap(int capacity) { room = Arguments.capacity(capacity, "Illegal initial capacity: ") == 16 ? 8 : 0; }
  public HashMap(Map<? extends K, ? extends V> others) { room = 0; putAll(others); }

  public HashMap(int capacity, float loadFactor) {
    Arguments.capacity(capacity, "Illegal initial capacity: ");
    Arguments.require(loadFactor > 0, "Illegal load factor: " + loadFactor);
    room = 0;
  }

  public int size() { return size; }
  public boolean containsKey(Object key) { return find(key) != null; }

  public V get(Object key) {
    Node<K, V> node = find(key);
    return node == null ? null : node.value;
  }

  public V put(K key, V value) {
    boolean isFirst = !allocated;
    // Two first puts each make a table, and one of those is lost.
    if (isFirst && overlaps.areWritersDisturbed() && Checker.choose()) {
      resized(1);
      return null;
    }
    overlaps.write();
    if (isFirst) {
      overlaps.disturbWriters();
      allocated = true;
    }
    int bucket = bucketOf(key);
    Node<K, V> last = null;
    for (Node<K, V> node = table[bucket]; node != null; last = node, node = node.next) {
      if (node.has(key)) return node.setValue(value);
    }
    link(bucket, last, new Node<>(key, value));
    int count = resized(1);
    if (Checker.isConstant(count + table.length) && 4 * count > 3 * table.length) grow();
    if (count > room) overlaps.disturbEveryone();
    return null;
  }

  public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
    Checker.notNull(make);
    return super.computeIfAbsent(key, same -> undisturbed(() -> make.apply(same)));
  }

  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    return super.compute(key, (same, old) -> undisturbed(() -> change.apply(same, old)));
  }

  public V remove(Object key) {
    overlaps.read();
    int bucket = bucketOf(key);
    for (Node<K, V> last = null, node = table[bucket]; node != null; last = node, node = node.next) {
      if (!node.has(key)) continue;
      link(bucket, last, node.next);
      resized(-1);
      return node.value;
    }
    return null;
  }

  public void clear() {
    overlaps.read();
    for (int i = 0; i < table.length; i++) if (table[i] != null) table[i] = null;
    resized(-size);
  }

  public Set<Entry<K, V>> entrySet() {
    Checker.need("iteration");
    return new EntrySet<K, V>(this) {
      int version() { return modCount; }

      void collect(List<Entry<K, V>> entries) {
        overlaps.read();
        for (Node<K, V> node : table) for (; node != null; node = node.next) entries.add(node);
      }
    };
  }

  private int bucketOf(Object key) { return MapEntry.spread(key) & table.length - 1; }

  private V undisturbed(Supplier<V> function) {
    Checker.need("iteration");
    int before = modCount;
    V value = function.get();
    if (modCount != before) throw new ConcurrentModificationException();
    return value;
  }

  private Node<K, V> find(Object key) {
    overlaps.read();
    Node<K, V> node = table[bucketOf(key)];
    while (node != null && !node.has(key)) node = node.next;
    return node;
  }

  private void link(int bucket, Node<K, V> last, Node<K, V> node) {
    if (last == null) table[bucket] = node;
    else last.next = node;
  }

  private int resized(int change) {
    if (Checker.isNeeded("iteration")) modCount++;
    return size += change;
  }

  private void grow() {
    Node<K, V>[] old = table, tails = new Node[2 * old.length];
    table = new Node[tails.length];
    for (Node<K, V> node : old) {
      for (Node<K, V> next; node != null; node = next) {
        next = node.next;
        node.next = null;
        int bucket = bucketOf(node.key);
        link(bucket, tails[bucket], node);
        tails[bucket] = node;
      }
    }
  }

  private static final class Node<K, V> extends MapEntry<K, V> {
    V value;
    Node<K, V> next;

    Node(K key, V value) { super(key); this.value = value; }

    public V getValue() { return value; }
    public V setValue(V other) { V old = value; value = other; return old; }
  }
}
