package jmmcheck;

class SynchronizedMap<K, V> implements Map<K, V> {
  @Fixed private final Map<K, V> inner;

  SynchronizedMap(Map<K, V> inner) { this.inner = Checker.notNull(inner); }

  public synchronized int size() { return inner.size(); }
  public synchronized V get(Object key) { return inner.get(key); }
  public synchronized V getOrDefault(Object key, V otherwise) { return inner.getOrDefault(key, otherwise); }
  public synchronized V put(K key, V value) { return inner.put(key, value); }
  public synchronized void putAll(Map<? extends K, ? extends V> others) { inner.putAll(others); }
  public synchronized V putIfAbsent(K key, V value) { return inner.putIfAbsent(key, value); }
  public synchronized V remove(Object key) { return inner.remove(key); }
  public synchronized boolean remove(Object key, Object expected) { return inner.remove(key, expected); }
  public synchronized V replace(K key, V value) { return inner.replace(key, value); }
  public synchronized boolean replace(K key, V expected, V value) { return inner.replace(key, expected, value); }
  public synchronized boolean containsKey(Object key) { return inner.containsKey(key); }
  public synchronized boolean containsValue(Object value) { return inner.containsValue(value); }
  public synchronized void clear() { inner.clear(); }
  public synchronized void forEach(BiConsumer<? super K, ? super V> action) { inner.forEach(action); }
  public synchronized V computeIfAbsent(K key, Function<K, V> make) { return inner.computeIfAbsent(key, make); }
  public synchronized V computeIfPresent(K key, BiFunction<K, V, V> change) { return inner.computeIfPresent(key, change); }
  public synchronized V compute(K key, BiFunction<K, V, V> change) { return inner.compute(key, change); }
  public synchronized boolean equals(Object other) { return this == other || inner.equals(other); }
  public synchronized int hashCode() { return inner.hashCode(); }
  public synchronized String toString() { return inner.toString(); }

  // The caller must hold the map's monitor while it uses a view.
  public Set<Entry<K, V>> entrySet() { return inner.entrySet(); }
  public Set<K> keySet() { return inner.keySet(); }
  public Collection<V> values() { return inner.values(); }
}
