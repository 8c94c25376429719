package jmmcheck;

abstract class MapEntry<K, V> implements Map.Entry<K, V> {
  @Fixed final K key;

  MapEntry(K key) { this.key = key; }

  /** The bucket of a key in the JDK's tables, which decides the order of iteration. */
  static int spread(Object key) {
    int hash = key == null ? 0 : key.hashCode();
    return hash ^ hash >>> 16;
  }

  boolean has(Object wanted) { return wanted == null ? key == null : wanted.equals(key); }
  public K getKey() { return key; }
  public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(getValue()); }
  public String toString() { return key + "=" + getValue(); }

  public boolean equals(Object other) {
    return other instanceof Map.Entry<?, ?> that && has(that.getKey()) && Objects.equals(getValue(), that.getValue());
  }
}
