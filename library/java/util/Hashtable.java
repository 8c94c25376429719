package java.util;

public class Hashtable<K, V> extends SynchronizedMap<K, V> {
  public Hashtable() { super(new HashMap<>()); }
  public Hashtable(int capacity) { this(); }

  public V put(K key, V value) { return super.put(Objects.requireNonNull(key), Objects.requireNonNull(value)); }
}
