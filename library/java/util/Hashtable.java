package java.util;

public class Hashtable<K, V> extends SynchronizedMap<K, V> implements Cloneable {
  public Hashtable() { super(new WithoutNulls<>()); }
  public Hashtable(int capacity) { this(); Arguments.capacity(capacity, "Illegal Capacity: "); }

  /** The other methods come down to these. */
  private static final class WithoutNulls<K, V> extends HashMap<K, V> {
    public V get(Object key) { return super.get(Checker.notNull(key)); }
    public V put(K key, V value) { return super.put(Checker.notNull(key), Checker.notNull(value)); }
    public V putIfAbsent(K key, V value) { return super.putIfAbsent(key, Checker.notNull(value)); }
    public V replace(K key, V value) { return super.replace(key, Checker.notNull(value)); }
    public boolean replace(K key, V old, V value) { return super.replace(key, Checker.notNull(old), Checker.notNull(value)); }
    public V remove(Object key) { return super.remove(Checker.notNull(key)); }
    public boolean remove(Object key, Object value) { return super.remove(key, Checker.notNull(value)); }
    public boolean containsKey(Object key) { return super.containsKey(Checker.notNull(key)); }
    public boolean containsValue(Object value) { return super.containsValue(Checker.notNull(value)); }
  }
}
